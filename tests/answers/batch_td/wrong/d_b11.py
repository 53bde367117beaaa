import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        V_next = V.copy()
        for episode in episodes:
            for s, r, t, done in episode:
                V_next[s] = V[s] + alpha * (r + (0 if done else gamma * V[t]) - V[s])
        diff = np.max(V_next - V)
        V = V_next
        if diff < tol:
            break
    return V
