import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    steps = sum(episodes, [])
    V = np.zeros(n)
    for sweep in range(1, max_sweeps):
        inc = np.zeros(n)
        for s, r, t, d in steps:
            inc[s] += alpha * (r + (0 if d else gamma * V[t]) - V[s])
        inc /= len(steps)
        V += inc
        if abs(inc).max() < tol:
            break
    return V
