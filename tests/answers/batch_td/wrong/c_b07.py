import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.array([0] * n_states)
    for _ in range(max_sweeps):
        d = [0] * n_states
        for episode in episodes:
            for s, r, t, done in episode:
                d[s] += alpha * (r + (0 if done else gamma * V[t]) - V[s])
        for s in range(n_states):
            V[s] += d[s]
        if max(map(abs, d)) < tol:
            break
    return V
