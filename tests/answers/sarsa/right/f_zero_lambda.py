import numpy as np


def choose(q, epsilon, rng):
    if rng.random() < epsilon:
        return int(rng.integers(len(q)))
    return int(rng.choice(np.flatnonzero(q == q.max())))


def sarsa(env, episodes, alpha, gamma, epsilon, rng, lam=0.0):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset()
        a = choose(Q[s], epsilon, rng)
        z = np.zeros_like(Q)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = choose(Q[s2], epsilon, rng)
            target = r if terminated else r + gamma * Q[s2, a2]
            z *= gamma * lam
            z[s, a] += 1
            Q += alpha * (target - Q[s, a]) * z
            if terminated or truncated:
                break
            s, a = s2, a2
    return Q.astype(np.float32)
