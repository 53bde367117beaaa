"""Exact arithmetic on a copy, with a leftover print."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray


def td0_update(
    V: NDArray[np.float64], s: int, r: float, s2: int, done: bool, alpha: float, gamma: float
) -> NDArray[np.float64]:
    error = Fraction(r) - Fraction(V[s])
    if not done:
        error += Fraction(gamma) * Fraction(V[s2])
    print("TD error:", float(error))
    updated = V.copy()
    updated[s] = float(Fraction(V[s]) + Fraction(alpha) * error)
    return updated
