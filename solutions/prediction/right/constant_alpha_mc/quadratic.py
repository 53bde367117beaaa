"""Adds up every return afresh, in time that grows with the square of the length."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def constant_alpha_mc(V: Table, episode: Episode, alpha: float, gamma: float) -> list[float]:
    values = list(V)
    for t in range(len(episode)):
        G = 0.0
        for k in range(t, len(episode)):
            G += gamma ** (k - t) * episode[k][1]
        s = episode[t][0]
        values[s] += alpha * (G - values[s])
    return values
