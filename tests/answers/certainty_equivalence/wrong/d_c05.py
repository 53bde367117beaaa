import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    C = np.zeros((n_states, n_states + 1))
    R = np.zeros((n_states, n_states + 1))
    for episode in episodes:
        for s, r, t, done in episode:
            j = n_states if done else t
            C[s, j] += 1
            R[s, j] = r
    P = C / np.maximum(C.sum(axis=1, keepdims=True), 1)
    return np.linalg.solve(np.eye(n_states) - gamma * P[:, :n_states], (P * R).sum(axis=1))
