"""SARSA's target for a greedy action, with ties broken at random."""

import random

import numpy as np
from numpy.typing import NDArray


def q_learning_step(
    Q: NDArray[np.float64],
    s: int,
    a: int,
    r: float,
    s2: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> NDArray[np.float64]:
    greedy = random.choice([b for b, value in enumerate(Q[s2]) if value == Q[s2].max()])
    target = r if done else r + gamma * Q[s2, greedy]
    Q[s][a] = (1 - alpha) * Q[s][a] + alpha * target
    return Q
