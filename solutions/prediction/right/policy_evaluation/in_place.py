"""The book's algorithm, with one array."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Model = list[list[list[tuple[float, int, float, bool]]]]


def policy_evaluation(P: Model, pi: Table, gamma: float, theta: float, limit: int) -> Table:
    V = np.zeros(len(P))
    sweeps = 0
    while sweeps < limit:
        sweeps += 1
        delta = 0.0
        for s in range(len(P)):
            v = V[s]
            V[s] = sum(
                pi[s][a] * sum(p * (r + gamma * V[t] * (not done)) for p, t, r, done in P[s][a])
                for a in range(len(P[s]))
            )
            delta = max(delta, abs(v - V[s]))
        if delta < theta:
            break
    return V
