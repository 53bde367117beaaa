"""A weighted mean of old value and target, in a new plain list."""

import numpy as np
from numpy.typing import NDArray


def td0_update(
    V: NDArray[np.float64], s: int, r: float, s2: int, done: bool, alpha: float, gamma: float
) -> list[float]:
    target = r if done else r + gamma * V[s2]
    return [(1 - alpha) * v + alpha * target if i == s else v for i, v in enumerate(V)]
