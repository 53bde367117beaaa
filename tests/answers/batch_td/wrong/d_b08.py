import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    change = np.inf
    while change >= tol:
        inc = np.zeros(n)
        for ep in episodes:
            for s, r, t, d in ep:
                inc[s] += alpha * (r + gamma * V[t] * (not d) - V[s])
        V += inc
        change = np.abs(inc).max()
    return V
