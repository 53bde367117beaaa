import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        inc = np.zeros(n)
        for ep in episodes:
            for s, s2, r, done in ep:
                inc[s] += alpha * (r + (0 if done else gamma * V[s2]) - V[s])
        V += inc
        if abs(inc).max() < tol:
            break
    return V
