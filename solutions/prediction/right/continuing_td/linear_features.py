"""Semi-gradient TD with one feature for each state."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Steps = list[tuple[int, float, int]]


def continuing_td(w: Table, steps: Steps, alpha: float, gamma: float) -> Table:
    x = np.eye(len(w))
    for s, r, to in steps:
        w = w + alpha * (r + gamma * w @ x[to] - w @ x[s]) * x[s]
    return w
