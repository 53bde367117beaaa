import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n_states)
    for sweep in range(max_sweeps):
        for episode in episodes:
            delta = np.zeros(n_states)
            for state, reward, next_state, terminated in episode:
                target = reward + (0 if terminated else gamma * V[next_state])
                delta[state] += alpha * (target - V[state])
        V += delta
        if np.max(np.abs(delta)) < tol:
            break
    return V
