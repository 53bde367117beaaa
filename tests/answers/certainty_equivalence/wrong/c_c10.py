import numpy as np


def certainty_equivalence(episodes, n, gamma):
    P, R, N = np.zeros((n + 1, n + 1)), np.zeros(n + 1), np.zeros(n + 1)
    for ep in episodes:
        for s, r, t, d in ep:
            P[s, n if d else t] += 1
            R[s] += r
            N[s] += 1
    N = np.maximum(N, 1)
    return np.linalg.solve(np.eye(n + 1) - gamma * P / N[:, None], R / N)
