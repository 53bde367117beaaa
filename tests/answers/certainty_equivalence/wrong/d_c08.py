import numpy as np


def certainty_equivalence(episodes, n, gamma):
    P, R, N = np.zeros((n, n)), np.zeros(n), np.zeros(n)
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            if not d:
                P[s, t] += 1
    for s in range(n):
        if N[s] == 0:
            P[s, s] = 1.0
        else:
            P[s] /= N[s]
            R[s] /= N[s]
    return np.linalg.solve(np.eye(n) - gamma * P, R)
