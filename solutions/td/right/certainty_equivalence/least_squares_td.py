"""LSTD with one-hot features. The least-norm solution leaves unvisited states at 0."""

import numpy as np
from numpy.typing import NDArray

Episode = list[tuple[int, float, int, bool]]


def certainty_equivalence(
    episodes: list[Episode], n_states: int, gamma: float
) -> NDArray[np.float64]:
    steps = [step for episode in episodes for step in episode]
    s, r, s2, done = map(np.array, zip(*steps, strict=True))
    here = np.eye(n_states)[s]
    there = np.eye(n_states)[s2] * ~done[:, np.newaxis]
    V: NDArray[np.float64] = np.linalg.pinv(here.T @ (here - gamma * there), 1e-12) @ (here.T @ r)
    return V
