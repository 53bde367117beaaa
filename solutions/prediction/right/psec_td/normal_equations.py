"""Sets the summed increments to 0, with no division by the visits."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Batch = list[list[tuple[int, int, float, int, bool]]]


def psec_td(episodes: Batch, policy: Table, gamma: float) -> Table:
    data = np.concatenate(episodes)
    s, a, to = data[:, [0, 1, 3]].astype(int).T
    N = np.zeros(policy.shape)
    np.add.at(N, (s, a), 1)
    rho = policy[s, a] * N.sum(axis=1)[s] / N[s, a]
    A = np.diag(N.sum(axis=1))
    np.add.at(A, (s, to), -gamma * rho * (1 - data[:, 4]))
    b = np.bincount(s, rho * data[:, 2], len(policy))
    return np.asarray(np.linalg.pinv(A) @ b, dtype=float)
