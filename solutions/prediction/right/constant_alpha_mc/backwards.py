"""One pass from the last step to the first, using up the list."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def constant_alpha_mc(V: Table, episode: Episode, alpha: float, gamma: float) -> Table:
    G = 0.0
    while episode:
        state, reward, _, _ = episode.pop()
        G = gamma * G + reward
        V[state] = (1 - alpha) * V[state] + alpha * G
    return V
