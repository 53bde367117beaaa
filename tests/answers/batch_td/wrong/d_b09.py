import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        td_sum = np.zeros(n_states)
        for episode in episodes:
            for s, r, t, done in episode:
                td_sum[s] += r + (0.0 if done else gamma * V[t]) - V[s]
        V += td_sum
        if np.abs(td_sum).max() < tol:
            break
    return V
