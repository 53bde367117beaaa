"""Every entry is moved, and a mask keeps only the visited one."""

import numpy as np
from numpy.typing import NDArray


def q_learning_step(
    Q: NDArray[np.float64],
    s: int,
    a: int,
    r: float,
    s2: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> NDArray[np.float64]:
    targets = r + gamma * (not done) * np.sort(Q, axis=1)[:, -1]
    visited = np.outer(np.arange(Q.shape[0]) == s, np.arange(Q.shape[1]) == a)
    return np.where(visited, Q + alpha * (targets[s2] - Q), Q)
