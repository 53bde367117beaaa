import numpy as np


def certainty_equivalence(episodes, n, gamma):
    g = min(gamma, 0.9999)
    A, b = np.zeros((n, n)), np.zeros(n)
    for ep in episodes:
        for s, r, t, d in ep:
            A[s, s] += 1
            A[s, t] -= g * (not d)
            b[s] += r
    for s in range(n):
        if not A[s].any():
            A[s, s] = 1
    return np.linalg.solve(A, b)
