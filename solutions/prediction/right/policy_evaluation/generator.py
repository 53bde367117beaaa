"""Yields sweeps for ever, through action values, and skips impossible actions."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Model = list[list[list[tuple[float, int, float, bool]]]]


def sweeps(model: Model, policy: Table, gamma: float) -> Iterator[tuple[list[float], float]]:
    V = [0.0] * len(model)

    def q(state: int, action: int) -> float:
        return sum(p * (r if end else r + gamma * V[to]) for p, to, r, end in model[state][action])

    while True:
        new = [sum(pi * q(s, a) for a, pi in enumerate(row) if pi) for s, row in enumerate(policy)]
        yield new, max(abs(a - b) for a, b in zip(new, V, strict=True))
        V = new


def policy_evaluation(
    model: Model, policy: Table, gamma: float, tol: float, max_sweeps: int
) -> list[float]:
    numbered = enumerate(sweeps(model, policy, gamma), start=1)
    return next(V for count, (V, change) in numbered if change < tol or count == max_sweeps)
