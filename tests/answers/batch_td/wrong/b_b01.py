import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for sweep in range(max_sweeps):
        V_old = V.copy()
        for episode in episodes:
            for s, r, s2, done in episode:
                target = r if done else r + gamma * V[s2]
                V[s] += alpha * (target - V[s])
        if np.max(np.abs(V - V_old)) < tol:
            break
    return V
