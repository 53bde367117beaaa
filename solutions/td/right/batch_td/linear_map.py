"""A sweep is linear in V, so the batch is summed up once: V += alpha (b - A V)."""

import numpy as np
from numpy.typing import NDArray

Episode = list[tuple[int, float, int, bool]]


def batch_td(
    episodes: list[Episode], n_states: int, alpha: float, gamma: float, tol: float, max_sweeps: int
) -> NDArray[np.float64]:
    A, b = np.zeros((n_states, n_states)), np.zeros(n_states)
    for episode in episodes:
        for s, r, s2, done in episode:
            b[s] += r
            A[s, s] += 1
            A[s, s2] -= 0 if done else gamma
    V = np.zeros(n_states)
    sweeps, largest = 0, np.inf
    while sweeps < max_sweeps and largest >= tol:
        old, V = V, V + alpha * (b - A @ V)
        sweeps, largest = sweeps + 1, float(np.linalg.norm(V - old, np.inf))
    return V
