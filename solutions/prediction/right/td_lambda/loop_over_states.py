"""The first edition's algorithm, which fades each trace after using it."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def td_lambda(V: Table, episode: Episode, alpha: float, gamma: float, lam: float) -> Table:
    e = [0.0] * len(V)
    for s, r, s_next, done in episode:
        delta = r + gamma * V[s_next] * (not done) - V[s]
        e[s] += 1
        for x in range(len(V)):
            V[x] += alpha * delta * e[x]
            e[x] *= gamma * lam
    return V
