import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    counts = np.zeros((n_states, n_states))
    R, N = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        for s, r, s2, done in episode:
            N[s] += 1
            R[s] += r
            if not done:
                counts[s, s2] += 1
    P = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return np.linalg.solve(np.eye(n_states) - gamma * P, R / np.maximum(N, 1))
