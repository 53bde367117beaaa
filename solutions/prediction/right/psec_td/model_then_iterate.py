"""Fits the MDP, and evaluates the policy in it by dynamic programming."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Batch = list[list[tuple[int, int, float, int, bool]]]


def psec_td(episodes: Batch, policy: Table, gamma: float) -> list[float]:
    outcomes = defaultdict(list)
    for episode in episodes:
        for state, action, *outcome in episode:
            outcomes[state, action].append(outcome)
    V = [0.0] * len(policy)
    while True:
        new = [0.0] * len(policy)
        for (state, action), seen in outcomes.items():
            targets = [r + gamma * V[int(to)] * (1 - end) for r, to, end in seen]
            new[state] += policy[state][action] * sum(targets) / len(targets)
        if max(abs(a - b) for a, b in zip(new, V, strict=True)) < 1e-8:
            return new
        V = new
