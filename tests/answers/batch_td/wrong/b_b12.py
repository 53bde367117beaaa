import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    count = 0
    while count <= max_sweeps:
        acc = np.zeros(n)
        for ep in episodes:
            for s, r, t, d in ep:
                acc[s] += alpha * (r + (0 if d else gamma * V[t]) - V[s])
        V += alpha * acc
        if np.abs(alpha * acc).max() < tol:
            break
        count += 1
    return V
