import numpy as np


def psec_td(episodes, policy, gamma):
    steps = [step for ep in episodes for step in ep]
    N = np.zeros(policy.shape)
    for s, a, *_ in steps:
        N[s, a] += 1
    n = len(policy)
    M, b = np.zeros((n, n)), np.zeros(n)
    for s, a, r, s2, done in steps:
        w = 1.0
        M[s, s] += 1
        b[s] += w * r
        if not done:
            M[s, s2] -= w * gamma
    for s in range(n):
        if not N[s].any():
            M[s, s] = 1
    return np.linalg.solve(M, b)
