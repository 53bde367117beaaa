import numpy as np


def choose(q, epsilon, rng):
    n, best = len(q), int(q.argmax())
    if rng.random() >= epsilon * (n - 1) / n:
        return best
    return (best + int(rng.integers(1, n))) % n


def sarsa(env, episodes, alpha, gamma, epsilon, rng):
    rng = np.random.default_rng(rng.integers(2**62))
    Q = np.zeros((env.observation_space.n, env.action_space.n))
    for ep in range(episodes):
        s, _ = env.reset()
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
