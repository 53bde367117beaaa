from typing import Any

import numpy as np


def q_learning(env: Any, n: int, alpha: float, gamma: float, epsilon: float, rng: Any) -> Any:
    Q = np.zeros((env.observation_space.n, env.action_space.n))

    def behave(s: int) -> Any:
        noise = 1e-4 * rng.random(Q.shape[1])
        return np.argmax(noise if rng.random() < epsilon else Q[s] + noise)

    for _ in range(n):
        s, _ = env.reset()
        a = behave(s)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = behave(s2)
            Q[s, a] = (1 - alpha) * Q[s, a] + alpha * (r + gamma * (1 - terminated) * Q[s2].max())
            if terminated or truncated:
                break
            s, a = s2, a2
    return Q
