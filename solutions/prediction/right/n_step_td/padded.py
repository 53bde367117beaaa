"""Pads the episode with an absorbing state that pays nothing."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
Episode = list[tuple[int, float, int, bool]]


def n_step_td(V: Table, episode: Episode, alpha: float, gamma: float, n: int) -> Table:
    values = np.append(V, 0.0)
    states = [step[0] for step in episode] + [len(V)] * n
    rewards = np.pad([step[1] for step in episode], (0, n))
    powers = gamma ** np.arange(n + 1)
    for t in range(len(episode)):
        target = powers @ np.append(rewards[t : t + n], values[states[t + n]])
        values[states[t]] = (1 - alpha) * values[states[t]] + alpha * target
    return values[:-1]
