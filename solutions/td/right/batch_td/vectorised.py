"""Each sweep as one `bincount`. The sweep that is below `tol` is not added."""

import numpy as np
from numpy.typing import NDArray

Episode = list[tuple[int, float, int, bool]]


def batch_td(
    episodes: list[Episode], n_states: int, alpha: float, gamma: float, tol: float, max_sweeps: int
) -> NDArray[np.float64]:
    steps = [step for episode in episodes for step in episode]
    s, r, s2, done = map(np.array, zip(*steps, strict=True))
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        errors = r + np.where(done, 0.0, gamma * V[s2]) - V[s]
        change = alpha * np.bincount(s, errors, n_states)
        if np.all(np.abs(change) < tol):
            break
        V = V + change
    return V
