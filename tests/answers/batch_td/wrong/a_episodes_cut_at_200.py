import numpy as np


MAX_STEPS = 200


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    steps = [x for ep in episodes for _, x in zip(range(MAX_STEPS), ep)]
    V = np.zeros(n)
    for _ in range(max_sweeps):
        d = np.zeros(n)
        for s, r, t, end in steps:
            d[s] += alpha * (r + (0 if end else gamma * V[t]) - V[s])
        V += d
        if abs(d).max() < tol:
            break
    return V
