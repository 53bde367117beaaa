import numpy as np


def choose(q, epsilon, rng):
    if rng.random() < epsilon:
        return int(rng.integers(len(q)))
    return int(rng.choice(np.flatnonzero(q == q.max())))


def sarsa(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset()
        policy = Q.copy()
        a = choose(policy[s], epsilon, rng)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = choose(policy[s2], epsilon, rng)
            target = r if terminated else r + gamma * Q[s2, a2]
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s, a = s2, a2
    return Q
