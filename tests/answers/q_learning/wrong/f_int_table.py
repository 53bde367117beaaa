import numpy as np


def choose(q, epsilon, rng):
    if rng.random() < epsilon:
        return int(rng.integers(len(q)))
    return int(rng.choice(np.flatnonzero(q == q.max())))


def q_learning(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.full((env.observation_space.n, env.action_space.n), 0)
    for ep in range(episodes):
        s, _ = env.reset()
        while True:
            a = choose(Q[s], epsilon, rng)
            s2, r, terminated, truncated, _ = env.step(a)
            target = r if terminated else r + gamma * Q[s2].max()
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s = s2
    return Q
