import random
from typing import Any


def sarsa(env: Any, n: int, lr: float, discount: float, eps: float, _: Any) -> list[list[float]]:
    actions = range(env.action_space.n)
    Q = [[0.0 for _ in actions] for _ in range(env.observation_space.n)]

    def policy(s: int) -> int:
        if random.random() < eps:
            return random.choice(actions)
        return max(reversed(actions), key=Q[s].__getitem__)

    for episode in range(n):
        s = env.reset(seed=episode)[0]
        a, done = policy(s), False
        while not done:
            s2, r, terminated, truncated, _ = env.step(a)
            done, a2 = terminated or truncated, 0
            if not terminated:
                a2 = policy(s2)
                r += discount * Q[s2][a2]
            Q[s][a] = (1 - lr) * Q[s][a] + lr * r
            s, a = s2, a2
    return Q
