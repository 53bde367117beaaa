"""A maximum found by hand, in nested lists."""

import math

import numpy as np
from numpy.typing import NDArray


def q_learning_step(
    Q: NDArray[np.float64],
    s: int,
    a: int,
    r: float,
    s2: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> list[list[float]]:
    table = [list(row) for row in Q]
    best = -math.inf
    for value in table[s2]:
        if value > best:
            best = value
    if done:
        best = 0.0
    table[s][a] += alpha * r + alpha * gamma * best - alpha * table[s][a]
    return table
