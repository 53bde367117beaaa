"""The book's loop, which looks back through the episode at every step. Returns lists."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]
Counts = NDArray[np.int64]


def incremental_mc(values: Table, n: Counts, steps: Episode, discount: float) -> list[list[float]]:
    G = 0.0
    for t in range(len(steps) - 1, -1, -1):
        s = steps[t][0]
        G = discount * G + steps[t][1]
        if s not in [step[0] for step in steps[:t]]:
            values[s] = (n[s] * values[s] + G) / (n[s] + 1)
            n[s] += 1
    return [values.tolist(), n.tolist()]
