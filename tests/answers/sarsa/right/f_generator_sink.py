import numpy as np


def play(env, pi, sink):
    s = env.reset()[0]
    a = pi(s)
    over = False
    while not over:
        t, r, *flags, _ = env.step(a)
        t = sink if flags[0] else t
        b = pi(t)
        yield s, a, r, t, b
        s, a, over = t, b, any(flags)


def sarsa(env, episodes, alpha, gamma, epsilon, rng):
    S, A = env.observation_space.n, env.action_space.n
    W = np.zeros((A, S + 1))
    pi = lambda s: rng.integers(A) if rng.binomial(1, epsilon) else np.lexsort((rng.random(A), W[:, s]))[-1]
    for _ in range(episodes):
        for s, a, r, t, b in play(env, pi, S):
            W[a, s] -= alpha * (W[a, s] - r - gamma * W[b, t])
    return W.T[:S]
