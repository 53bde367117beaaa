"""TD(0) on the chain of state-action pairs, with one more entry for the end."""

import numpy as np
from numpy.typing import NDArray


def sarsa_step(
    Q: NDArray[np.float64],
    s: int,
    a: int,
    r: float,
    s2: int,
    a2: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> NDArray[np.float64]:
    values = np.append(Q, 0.0)
    pair = s * Q.shape[1] + a
    next_pair = -1 if done else s2 * Q.shape[1] + a2
    values[pair] -= alpha * (values[pair] - r - gamma * values[next_pair])
    return values[:-1].reshape(Q.shape)
