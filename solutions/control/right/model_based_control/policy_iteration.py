from typing import Any

import numpy as np


def model_based_control(steps: Any, n_states: int, n_actions: int, gamma: float) -> Any:
    n = n_states + 1  # with an absorbing state
    counts, paid = np.zeros((n, n_actions, n)), np.zeros((n, n_actions))
    for state, action, reward, to, terminated in steps:
        counts[state, action, n_states if terminated else to] += 1
        paid[state, action] += reward
    tries = counts.sum(axis=2).clip(1)
    P, R = counts / tries[..., None], paid / tries
    states, policy = np.arange(n), np.zeros(n, dtype=int)
    while True:
        V = np.linalg.solve(np.eye(n) - gamma * P[states, policy], R[states, policy])
        Q = R + gamma * P @ V
        better = Q.max(axis=1) > Q[states, policy] + 1e-9
        if not better.any():
            return Q[:-1]
        policy = np.where(better, Q.argmax(axis=1), policy)
