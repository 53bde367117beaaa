import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        new_V = V.copy()
        for episode in episodes:
            for s, r, t, terminated in episode:
                new_V[s] += alpha * (r + gamma * (0 if terminated else V[t]) - V[s])
        if np.abs(new_V - V).max() < tol:
            return new_V
        V = new_V
