import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    P = np.zeros((n_states, n_states), dtype=int)
    N, R = np.zeros(n_states, dtype=int), np.zeros(n_states)
    for episode in episodes:
        for s, r, t, done in episode:
            N[s] += 1
            R[s] += r
            if not done:
                P[s, t] += 1
    for s in range(n_states):
        if N[s] > 0:
            P[s] = P[s] / N[s]
            R[s] = R[s] / N[s]
    return np.linalg.solve(np.eye(n_states) - gamma * P, R)
