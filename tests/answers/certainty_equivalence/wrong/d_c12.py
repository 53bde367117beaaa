import numpy as np


def certainty_equivalence(episodes, n, gamma):
    P, R, N = np.zeros((n, n)), np.zeros(n), np.zeros(n)
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            if not d:
                P[s][t] += 1
    return np.linalg.solve(np.eye(n) - P / (N + 1)[:, None], R / (N + 1))
