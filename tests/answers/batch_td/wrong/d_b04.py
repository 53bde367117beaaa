import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for sweep in range(max_sweeps):
        inc = np.zeros(n)
        for ep in episodes:
            for s, r, t, d in ep:
                inc[s] += alpha * ((r if d else r + gamma * V[t]) - V[s])
        V += inc
        if np.abs(inc).max() < tol:
            break
        return V
    return V
