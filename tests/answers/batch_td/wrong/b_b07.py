import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        errors = np.zeros(n_states)
        for episode in episodes:
            for s, r, sp, done in episode:
                errors[s] += r + (0.0 if done else gamma * V[sp]) - V[s]
        V += alpha * errors
        if np.max(np.abs(errors)) < tol:
            break
    return V
