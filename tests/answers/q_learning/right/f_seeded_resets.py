import numpy as np


def choose(q, epsilon, rng):
    p = np.full(len(q), epsilon / len(q))
    p[np.argsort(-q, kind="stable")[0]] += 1 - epsilon
    return rng.choice(len(q), p=p)


def q_learning(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset(seed=int(rng.integers(2**31)), options=None)
        while True:
            a = choose(Q[s], epsilon, rng)
            s2, r, terminated, truncated, _ = env.step(a)
            target = r if terminated else r + gamma * Q[s2].max()
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s = s2
    return Q
