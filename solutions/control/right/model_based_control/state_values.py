from typing import Any

import numpy as np


def model_based_control(steps: Any, n_states: int, n_actions: int, gamma: float) -> Any:
    states, actions, rewards, to, ended = map(np.array, zip(*steps, strict=True))
    pairs, size = states * n_actions + actions, n_states * n_actions
    weights = 1 / np.bincount(pairs)[pairs]

    def look_ahead(V: Any) -> Any:
        targets = rewards + gamma * np.where(ended, 0, V[to])
        return np.bincount(pairs, weights * targets, size).reshape(n_states, n_actions)

    V = np.zeros(n_states)
    for _ in range(1000):
        V = look_ahead(V).max(axis=1)
    return look_ahead(V)
