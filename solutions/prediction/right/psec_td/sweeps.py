"""The paper's algorithm, step by step, as the docstring allows."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Batch = list[list[tuple[int, int, float, int, bool]]]


def psec_td(episodes: Batch, policy: Table, gamma: float) -> Table:
    steps = [step for episode in episodes for step in episode]
    visits, tries = Counter(step[0] for step in steps), Counter(step[:2] for step in steps)
    alpha = 1 / max(visits.values())
    V = np.zeros(len(policy))
    while True:
        change = np.zeros(len(policy))
        for s, a, r, to, done in steps:
            rho = policy[s, a] / (tries[s, a] / visits[s])
            change[s] += alpha * (rho * (r + (0 if done else gamma * V[to])) - V[s])
        V += change
        if np.abs(change).max() < 1e-9:
            return V
