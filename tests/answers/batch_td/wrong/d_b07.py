import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        dV = np.zeros(n_states)
        for episode in episodes:
            for s, r, t, done in episode:
                dV[s] += alpha * (r + (0 if done else gamma * V[t]) - V[s])
        V += dV
        if (np.abs(dV) < tol).any():
            break
    return V
