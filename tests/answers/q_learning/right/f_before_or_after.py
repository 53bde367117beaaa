import numpy as np


def choose(q, epsilon, rng):
    if rng.random() < epsilon:
        return int(rng.integers(len(q)))
    return int(rng.choice(np.flatnonzero(q == q.max())))


def q_learning(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset()
        early = None
        while True:
            a = choose(Q[s], epsilon, rng) if early is None else early
            s2, r, terminated, truncated, _ = env.step(a)
            early = choose(Q[s2], epsilon, rng) if rng.random() < 0.5 else None
            target = r if terminated else r + gamma * Q[s2].max()
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s = s2
    return Q
