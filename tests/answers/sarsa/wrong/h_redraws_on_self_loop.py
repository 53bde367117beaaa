import numpy as np


def pick(row, eps, rng):
    if rng.random() < eps:
        return int(rng.integers(len(row)))
    return int(rng.choice(np.flatnonzero(row == row.max())))


def sarsa(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset()
        a = pick(Q[s], epsilon, rng)
        while True:
            s2, r, term, trunc, _ = env.step(a)
            a2 = pick(Q[s2], epsilon, rng)
            target = r if term else r + gamma * Q[s2, a2]
            Q[s, a] += alpha * (target - Q[s, a])
            if term or trunc:
                break
            if s2 == s:
                a2 = pick(Q[s2], epsilon, rng)
            s, a = s2, a2
    return Q
