import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        old = V.copy()
        for episode in episodes:
            for s, r, t, done in episode:
                target = r if done else r + gamma * old[t]
                V[s] += alpha * (target - V[s])
        if np.max(np.abs(old - V)) < tol:
            break
    return V
