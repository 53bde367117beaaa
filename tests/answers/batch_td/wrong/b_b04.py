import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        previous = V
        dV = np.zeros(n)
        for ep in episodes:
            for s, r, t, end in ep:
                dV[s] += alpha * (r + gamma * V[t] * (1 - end) - V[s])
        V += dV
        if np.max(np.abs(V - previous)) < tol:
            break
    return V
