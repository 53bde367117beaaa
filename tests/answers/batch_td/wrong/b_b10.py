import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        start = V.copy()
        for ep in episodes:
            inc = np.zeros(n)
            for s, r, t, d in ep:
                inc[s] += alpha * (r + (0 if d else V[t]) - V[s])
            V += inc
        if abs(V - start).max() < tol:
            break
    return V
