import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        W = V.copy()
        for ep in episodes:
            for s, r, t, end in ep:
                V[s] += alpha * (r + gamma * W[t] * (not end) - W[s])
        if np.allclose(V, W, atol=tol):
            break
    return V
