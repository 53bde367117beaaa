import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        max_change = 0
        for episode in episodes:
            for state, reward, next_state, terminated in episode:
                nv = 0 if terminated else V[next_state]
                change = alpha * (reward + gamma * nv - V[state])
                V[state] += change
                max_change = max(max_change, abs(change))
        if max_change < tol:
            break
    return V
