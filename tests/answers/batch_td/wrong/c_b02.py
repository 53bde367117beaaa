import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for it in range(max_sweeps):
        grad = np.zeros(n)
        for ep in episodes:
            for s, r, t, d in ep:
                grad[s] += (r if d else r + gamma * V[t]) - V[s]
        update = alpha * grad / len(episodes)
        V += update
        if np.max(np.abs(update)) < tol:
            break
    return V
