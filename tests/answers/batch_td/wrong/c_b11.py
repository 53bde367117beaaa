import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        inc = np.zeros(n_states)
        for episode in episodes:
            G = 0
            for s, r, t, done in episode[::-1]:
                G = r + gamma * G
                inc[s] += alpha * (G - V[s])
        V += inc
        if np.abs(inc).max() < tol:
            break
    return V
