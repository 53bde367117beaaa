import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    P = np.zeros((n_states, n_states + 1))
    R = np.zeros(n_states)
    for episode in episodes:
        for s, r, t, done in episode:
            P[s, -1 if done else t] += 1
            R[s] += r
    for row in P:
        if row.sum() > 0:
            row /= row.sum()
    return np.linalg.solve(np.eye(n_states) - gamma * P[:, :-1], R)
