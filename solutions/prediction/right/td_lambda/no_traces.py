"""Passes each error back along the episode so far, with no table of traces."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def td_lambda(V: Table, episode: Episode, alpha: float, gamma: float, lam: float) -> list[float]:
    values = V.tolist()
    for t, (state, reward, next_state, terminated) in enumerate(episode):
        error = (reward if terminated else reward + gamma * values[next_state]) - values[state]
        for k in range(t + 1):
            values[episode[k][0]] += alpha * error * (gamma * lam) ** (t - k)
    return list(values)
