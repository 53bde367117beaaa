"""Keeps the visits that are still waiting in a queue."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def n_step_td(V: Table, episode: Episode, alpha: float, gamma: float, n: int) -> list[float]:
    values = list(V)
    waiting: deque[tuple[int, float]] = deque()

    def settle(rest: float) -> None:
        G = sum(r * gamma**k for k, (_, r) in enumerate(waiting)) + rest
        state, _ = waiting.popleft()
        values[state] += alpha * (G - values[state])

    for state, reward, next_state, terminated in episode:
        waiting.append((state, reward))
        if len(waiting) == n and not terminated:
            settle(gamma**n * values[next_state])
    while waiting:
        settle(0.0)
    return values
