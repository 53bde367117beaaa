import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        inc = np.zeros(n_states)
        for ep in episodes:
            for s, r, t, end in ep:
                inc[s] += alpha * (r + (0 if end else gamma * V[t]) - V[s])
        moving = np.abs(inc) >= tol
        if not moving.any():
            break
        V[moving] += inc[moving]
    return V
