"""Mixes the old value with the target, in a list."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Steps = list[tuple[int, float, int]]


def continuing_td(table: Table, stream: Steps, a: float, g: float) -> list[float]:
    values = list(table)
    for s, r, s2 in stream:
        values[s] = (1 - a) * values[s] + a * (r + g * values[s2])
    return values
