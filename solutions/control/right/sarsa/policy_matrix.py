from typing import Any

import numpy as np


def improved(Q: Any, epsilon: float) -> Any:
    best = Q.max(axis=1, keepdims=True) == Q
    return epsilon / Q.shape[1] + (1 - epsilon) * best / best.sum(axis=1, keepdims=True)


def sarsa(env: Any, episodes: int, alpha: float, gamma: float, epsilon: float, _: Any) -> Any:
    n = env.action_space.n
    Q = np.zeros((env.observation_space.n, n))
    policy = improved(Q, epsilon)
    for _episode in range(episodes):
        s, _ = env.reset()
        a = np.random.choice(n, p=policy[s])
        ended = False
        while not ended:
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = np.random.choice(n, p=policy[s2])
            Q[s, a] += alpha * (r + (0 if terminated else gamma * Q[s2, a2]) - Q[s, a])
            policy[s] = improved(Q[s : s + 1], epsilon)
            s, a, ended = s2, a2, terminated or truncated
    return Q
