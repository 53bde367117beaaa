"""Presents the batch again and again, until the values rest."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def batch_mc(episodes: list[Episode], n_states: int, gamma: float) -> Table:
    visits = Counter(step[0] for episode in episodes for step in episode)
    alpha = 1 / max(visits.values())
    V = np.zeros(n_states)
    while True:
        change = np.zeros(n_states)
        for episode in episodes:
            G = 0.0
            for state, reward, _, _ in episode[::-1]:
                G = reward + gamma * G
                change[state] += alpha * (G - V[state])
        V += change
        if np.abs(change).max() < 1e-9:
            return V
