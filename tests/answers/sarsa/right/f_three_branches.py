import numpy as np


def choose(q, epsilon, rng):
    if rng.random() < epsilon:
        return int(rng.integers(len(q)))
    return int(rng.choice(np.flatnonzero(q == q.max())))


def sarsa(env, episodes, alpha, gamma, epsilon, rng):
    Q = {s: np.zeros(env.action_space.n) for s in range(env.observation_space.n)}

    def move(s, a, target):
        Q[s][a] = target - (1 - alpha) * (target - Q[s][a])

    for _ in range(episodes):
        s, _ = env.reset()
        a = choose(Q[s], epsilon, rng)
        while a is not None:
            s2, r, terminated, truncated, _ = env.step(a)
            if terminated:
                move(s, a, r)
                a = None
            elif truncated:
                move(s, a, r + gamma * Q[s2][choose(Q[s2], epsilon, np.random.default_rng())])
                a = None
            else:
                a2 = choose(Q[s2], epsilon, rng)
                move(s, a, r + gamma * Q[s2][a2])
                s, a = s2, a2
    return np.vstack(list(Q.values()))
