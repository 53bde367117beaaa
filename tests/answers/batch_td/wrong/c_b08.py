import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    transitions = [t for ep in episodes for t in ep]
    V = np.zeros(n)
    for _ in range(max_sweeps):
        W = V.copy()
        for s, r, t, d in transitions:
            W[s] += alpha * (r + (0 if d else gamma * V[t]) - V[s])
        V = W
    return V
