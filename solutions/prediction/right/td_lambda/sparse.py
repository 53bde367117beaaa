"""Keeps only the traces that can still matter, with alpha folded into them."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def td_lambda(V: Table, episode: Episode, alpha: float, gamma: float, lam: float) -> Table:
    V = V.copy()
    traces: dict[int, float] = {}
    for state, reward, next_state, terminated in episode:
        error = reward - V[state] + (0 if terminated else gamma * V[next_state])
        traces[state] = traces.get(state, 0) + alpha
        for each, trace in traces.items():
            V[each] += trace * error
        traces = {each: gamma * lam * trace for each, trace in traces.items() if trace > 1e-14}
    return V
