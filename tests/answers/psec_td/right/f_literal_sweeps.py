import numpy as np


def psec_td(episodes, policy, gamma):
    steps = [step for ep in episodes for step in ep]
    N = np.zeros(policy.shape)
    for s, a, *_ in steps:
        N[s, a] += 1
    n = len(policy)
    M, b = np.zeros((n, n)), np.zeros(n)
    for s, a, r, s2, done in steps:
        w = policy[s, a] / (N[s, a] / N[s].sum())
        M[s, s] += 1
        b[s] += w * r
        if not done:
            M[s, s2] -= w * gamma
    V, alpha = np.zeros(n), 1 / N.sum(1).max()
    while True:
        change = alpha * (b - M @ V)
        V += change
        if abs(change).max() < 1e-9:
            return list(V)
