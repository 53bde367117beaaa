"""Goes forwards, and adds up each return from its definition."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]
Counts = NDArray[np.int64]


def incremental_mc(
    V: Table, counts: Counts, episode: Episode, gamma: float
) -> tuple[Table, Counts]:
    V, counts = V.copy(), counts.copy()
    seen = set()
    for t, (state, *_) in enumerate(episode):
        if state not in seen:
            seen.add(state)
            G = sum(gamma**k * step[1] for k, step in enumerate(episode[t:]))
            counts[state] += 1
            V[state] += 1 / counts[state] * (G - V[state])
    return V, counts
