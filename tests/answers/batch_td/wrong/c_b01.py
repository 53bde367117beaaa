import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        frozen = V[:]
        moved = np.zeros(n_states)
        for episode in episodes:
            for s, r, t, done in episode:
                step = alpha * (r + (0 if done else gamma * frozen[t]) - frozen[s])
                V[s] += step
                moved[s] += step
        if np.abs(moved).max() < tol:
            break
    return V
