import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    N = np.zeros((n_states, n_states))
    R = np.zeros((n_states, n_states))
    for episode in episodes:
        for s, r, s_next, terminated in episode:
            N[s, s_next] += 1
            R[s, s_next] += r
    totals = np.maximum(N.sum(axis=1), 1)
    return np.linalg.solve(np.eye(n_states) - gamma * N / totals[:, None], R.sum(axis=1) / totals)
