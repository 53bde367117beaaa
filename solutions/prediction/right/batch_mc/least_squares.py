"""Takes the least squared error literally."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def batch_mc(episodes: list[Episode], n_states: int, gamma: float) -> Table:
    states, returns = [], []
    for episode in episodes:
        states += [step[0] for step in episode[::-1]]
        returns += list(accumulate((s[1] for s in episode[::-1]), lambda G, r: r + gamma * G))
    solution = np.linalg.lstsq(np.eye(n_states)[states], np.array(returns), rcond=None)[0]
    return np.asarray(solution, dtype=float)
