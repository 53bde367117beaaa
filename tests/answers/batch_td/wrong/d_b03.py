import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        V_start = V.copy()
        for episode in episodes:
            batch = np.zeros(n_states)
            for s, r, t, done in episode:
                batch[s] += alpha * (r + gamma * V[t] * (1 - done) - V[s])
            V = V + batch
        if max(abs(V - V_start)) < tol:
            break
    return V
