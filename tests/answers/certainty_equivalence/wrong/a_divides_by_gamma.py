import numpy as np


def certainty_equivalence(episodes, n, gamma):
    N, R, C = np.zeros(n), np.zeros(n), np.zeros((n, n))
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            C[s, t] += not d
    z = 1 / gamma
    return z * np.linalg.solve(z * np.diag(np.maximum(N, 1)) - C, R)
