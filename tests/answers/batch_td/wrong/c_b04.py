import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        inc = np.zeros(n)
        for ep in episodes:
            for s, r, t, done in ep:
                if done:
                    break
                inc[s] += alpha * (r + gamma * V[t] - V[s])
        V += inc
        if abs(inc).max() < tol:
            break
    return V
