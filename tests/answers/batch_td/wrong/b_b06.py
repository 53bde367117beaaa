import numpy as np


def sweep(V, episodes, alpha, gamma):
    d = np.zeros_like(V)
    for ep in episodes:
        for s, r, s2, _ in ep:
            d[s] += alpha * (r + gamma * V[s2] - V[s])
    return d


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for i in range(max_sweeps):
        d = sweep(V, episodes, alpha, gamma)
        V += d
        if np.all(np.abs(d) < tol):
            return V
    return V
