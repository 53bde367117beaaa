"""Updates all states at once, and returns one array with float counts."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]
Counts = NDArray[np.int64]


def incremental_mc(V: Table, counts: Counts, episode: Episode, gamma: float) -> Table:
    rewards = np.array([step[1] for step in episode])
    states, firsts = np.unique([step[0] for step in episode], return_index=True)
    returns = np.array([np.polyval(rewards[t:][::-1], gamma) for t in firsts])
    result = np.array([V, counts], dtype=float)
    result[1, states] += 1
    result[0, states] += (returns - V[states]) / result[1, states]
    return result
