import numpy as np


def estimate(episodes, n):
    C, R = np.zeros((n, n + 1)), np.zeros(n)
    for ep in episodes:
        for s, r, t, d in ep:
            C[s, n if d else t] += 1
            R[s] += r
    N = np.maximum(C.sum(1), 1)
    return C[:, :n] / N[:, None], R / N


def certainty_equivalence(episodes, n, gamma):
    P, R = estimate(episodes, n)
    return np.linalg.solve(np.eye(n) + gamma * P, R)
