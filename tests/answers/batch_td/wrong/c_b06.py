import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        pending, biggest = np.zeros(n), 0.0
        for ep in episodes:
            for s, r, t, d in ep:
                u = alpha * (r + gamma * V[t] * (not d) - V[s])
                pending[s] += u
                biggest = max(biggest, abs(u))
        V += pending
        if biggest < tol:
            break
    return V
