import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    P, R, N = np.zeros((n_states, n_states)), np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        for s, r, t, done in episode:
            N[s] += 1
            R[s] += r / len(episodes)
            if not done:
                P[s, t] = 1
    P /= np.maximum(N, 1)[:, None]
    return np.linalg.solve(np.eye(n_states) - gamma * P, R)
