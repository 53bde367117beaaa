"""Nested lists, and the flag as a factor."""

import numpy as np
from numpy.typing import NDArray


def sarsa_step(
    Q: NDArray[np.float64],
    s: int,
    a: int,
    r: float,
    s2: int,
    a2: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> list[list[float]]:
    table: list[list[float]] = Q.tolist()
    target = r + (1 - done) * gamma * table[s2][a2]
    table[s][a] = (1 - alpha) * table[s][a] + alpha * target
    return table
