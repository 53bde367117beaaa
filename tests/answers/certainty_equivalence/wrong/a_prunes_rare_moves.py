import numpy as np


def certainty_equivalence(episodes, n, gamma):
    N, R, P = np.zeros(n), np.zeros(n), np.zeros((n, n))
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            if not d:
                P[s, t] += 1
    N = N.clip(1)
    P /= N[:, None]
    P[P < 0.01] = 0
    return np.linalg.solve(np.eye(n) - gamma * P, R / N)
