"""The series R + gamma P R + ..., summed by doubling, with an extra state for the end."""

import numpy as np
from numpy.typing import NDArray

Episode = list[tuple[int, float, int, bool]]


def certainty_equivalence(
    episodes: list[Episode], n_states: int, gamma: float
) -> NDArray[np.float64]:
    end = n_states
    counts, paid = np.zeros((end + 1, end + 1)), np.zeros(end + 1)
    for episode in episodes:
        for s, r, s2, done in episode:
            counts[s, end if done else s2] += 1
            paid[s] += r
    with np.errstate(invalid="ignore"):
        step = gamma * np.nan_to_num(counts / counts.sum(axis=1, keepdims=True))
        V: NDArray[np.float64] = np.nan_to_num(paid / counts.sum(axis=1))
    for _ in range(20):
        V, step = V + step @ V, step @ step
    return V[:end]
