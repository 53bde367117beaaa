import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        total, visits = np.zeros(n), np.zeros(n)
        for ep in episodes:
            for s, r, s2, done in ep:
                total[s] += r + (0 if done else gamma * V[s2]) - V[s]
                visits[s] += 1
        change = alpha * total / np.maximum(visits, 1)
        V += change
        if abs(change).max() < tol:
            break
    return V
