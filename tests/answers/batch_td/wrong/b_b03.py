import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    increments = np.zeros(n_states)
    for k in range(max_sweeps):
        for episode in episodes:
            for state, reward, nxt, terminated in episode:
                v_next = 0 if terminated else V[nxt]
                increments[state] += alpha * (reward + gamma * v_next - V[state])
        V = V + increments
        if np.abs(increments).max() < tol:
            break
    return V
