import numpy as np


SAFETY = 10_000


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(min(max_sweeps, SAFETY)):
        d = np.zeros(n)
        for ep in episodes:
            for s, r, t, end in ep:
                d[s] += alpha * (r + (0 if end else gamma * V[t]) - V[s])
        V += d
        if np.abs(d).max() < tol:
            break
    return V
