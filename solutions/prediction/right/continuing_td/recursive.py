"""Splits the stream in halves."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Steps = list[tuple[int, float, int]]


def continuing_td(V: Table, steps: Steps, alpha: float, gamma: float) -> Table:
    if len(steps) > 1:
        half = len(steps) // 2
        return continuing_td(
            continuing_td(V, steps[:half], alpha, gamma), steps[half:], alpha, gamma
        )
    ((state, reward, next_state),) = steps
    V[state] -= alpha * (V[state] - reward - gamma * V[next_state])
    return V
