"""Gives each state its recency-weighted average in one go (the book's equation 2.6)."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def constant_alpha_mc(V: Table, episode: Episode, alpha: float, gamma: float) -> Table:
    states, rewards = (np.array([step[i] for step in episode]) for i in (0, 1))
    returns = np.convolve(rewards[::-1], gamma ** np.arange(len(rewards)))[: len(rewards)][::-1]
    new = V.copy()
    for state in set(states):
        own = returns[states == state]
        fading = (1 - alpha) ** np.arange(len(own))[::-1]
        new[state] = (1 - alpha) ** len(own) * V[state] + alpha * fading @ own
    return new
