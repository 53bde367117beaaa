import numpy as np


def pick(row, eps, rng):
    if rng.random() < eps:
        return int(rng.integers(len(row)))
    return int(np.argmax(row))


def q_learning(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset()
        while True:
            a = pick(Q[s], 1.0 if ep < episodes // 10 else epsilon, rng)
            s2, r, term, trunc, _ = env.step(a)
            target = r if term else r + gamma * Q[s2].max()
            Q[s, a] += alpha * (target - Q[s, a])
            if term or trunc:
                break
            s = s2
    return Q
