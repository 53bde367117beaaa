import numpy as np


def td0(V, s, r, t, alpha, gamma):
    V[s] += alpha * (r + gamma * V[t] - V[s])


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        before = np.copy(V)
        for episode in episodes:
            for s, r, t, done in episode:
                td0(V, s, r, t, alpha, gamma)
        if np.abs(V - before).max() < tol:
            break
    return V
