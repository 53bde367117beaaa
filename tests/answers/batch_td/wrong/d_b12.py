import numpy as np


def increments(V, episodes, gamma):
    out = np.zeros(len(V))
    for ep in episodes:
        for s, r, t, d in ep:
            out[s] += r - V[s] if d else r + gamma * V[t] - V[s]
    return out


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        step = alpha * increments(V, episodes, gamma)
        V += step
        if np.mean(np.abs(step)) < tol:
            break
    return V
