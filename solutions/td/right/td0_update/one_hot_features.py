"""Linear TD(0) with one-hot features, of which the table is a special case."""

import numpy as np
from numpy.typing import NDArray


def td0_update(
    V: NDArray[np.float64], s: int, r: float, s2: int, done: bool, alpha: float, gamma: float
) -> NDArray[np.float64]:
    here, there = np.zeros((2, len(V)))
    here[s], there[s2] = 1, not done
    error = r + float((gamma * there - here) @ V)
    return V + alpha * error * here
