import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    data = np.array([step for ep in episodes for step in ep], dtype=float)
    s, r, t, done = data[:, 0].astype(int), data[:, 1], data[:, 2].astype(int), data[:, 3]
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        inc = np.zeros(n_states)
        inc[s] += alpha * (r + gamma * (1 - done) * V[t] - V[s])
        V += inc
        if np.abs(inc).max() < tol:
            break
    return V
