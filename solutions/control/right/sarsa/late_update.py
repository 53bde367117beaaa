from typing import Any

import numpy as np


def sarsa(env: Any, episodes: int, alpha: float, gamma: float, epsilon: float, rng: Any) -> Any:
    """Updates each pair one step late, and resets after an episode, not before."""
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    state, _ = env.reset(seed=1)
    for _ in range(episodes):
        waiting, reward, terminated, truncated = None, 0.0, False, False
        while True:
            best = np.flatnonzero(np.isclose(Q[state], Q[state].max()))
            action = env.action_space.sample() if rng.random() < epsilon else rng.choice(best)
            if waiting is not None:
                Q[waiting] += alpha * (
                    reward + gamma * Q[state, action] * (not terminated) - Q[waiting]
                )
            if terminated or truncated:
                break
            waiting = state, action
            state, reward, terminated, truncated, _ = env.step(action)
        state, _ = env.reset()
    env.close()
    return Q
