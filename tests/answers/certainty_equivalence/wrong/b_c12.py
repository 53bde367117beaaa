import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    counts = [[0] * n_states] * n_states
    visits, R = [0] * n_states, [0.0] * n_states
    for episode in episodes:
        for s, r, t, done in episode:
            visits[s] += 1
            R[t] += r
            if not done:
                counts[s][t] += 1
    N = np.maximum(visits, 1)
    return np.linalg.solve(np.eye(n_states) - gamma * np.array(counts) / N[:, None], np.array(R) / N)
