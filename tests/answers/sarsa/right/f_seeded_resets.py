import numpy as np


def choose(q, epsilon, rng):
    p = np.full(len(q), epsilon / len(q))
    p[np.argsort(-q, kind="stable")[0]] += 1 - epsilon
    return rng.choice(len(q), p=p)


def sarsa(env, episodes, alpha, gamma, epsilon, rng):
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset(seed=int(rng.integers(2**31)), options=None)
        a = choose(Q[s], epsilon, rng)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = choose(Q[s2], epsilon, rng)
            target = r if terminated else r + gamma * Q[s2, a2]
            Q[s, a] += alpha * (target - Q[s, a])
            if terminated or truncated:
                break
            s, a = s2, a2
    return Q
