import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    P, R, N = np.zeros((n_states, n_states)), np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        for s, r, t, terminated in episode:
            if terminated:
                continue
            P[s, t] += 1
            R[s] += r
            N[s] += 1
    for s in np.nonzero(N)[0]:
        P[s] /= N[s]
        R[s] /= N[s]
    return np.linalg.pinv(np.eye(n_states) - gamma * P) @ R
