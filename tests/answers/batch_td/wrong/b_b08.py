import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    sweeps = 0
    while sweeps < max_sweeps:
        delta = np.zeros(n)
        for ep in episodes:
            for s, r, t, d in ep:
                delta[s] += alpha * ((r if d else r + gamma * V[t]) - V[s])
        V += delta
        sweeps += 1
        if abs(max(delta)) < tol:
            break
    return V
