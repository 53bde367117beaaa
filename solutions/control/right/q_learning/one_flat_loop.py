import random
from collections import defaultdict
from typing import Any


def q_learning(env: Any, episodes: int, alpha: float, gamma: float, epsilon: float, _: Any) -> Any:
    actions = range(env.action_space.n)
    Q: dict[tuple[int, int], float] = defaultdict(float)
    state, _ = env.reset(seed=0)
    while episodes:
        action = max(actions, key=lambda a: (Q[state, a], random.random()))
        if random.random() < epsilon:
            action = env.action_space.sample()
        to, reward, terminated, truncated, _ = env.step(action)
        future = 0.0 if terminated else max(Q[to, a] for a in actions)
        Q[state, action] += alpha * (reward + gamma * future - Q[state, action])
        state = to
        if terminated or truncated:
            episodes -= 1
            state, _ = env.reset()
    env.close()
    return [[Q[s, a] for a in actions] for s in range(env.observation_space.n)]
