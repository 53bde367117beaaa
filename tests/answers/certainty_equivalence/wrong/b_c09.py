import numpy as np


def certainty_equivalence(episodes, n, gamma):
    P, R, N = np.zeros((n, n)), np.zeros(n), np.zeros(n)
    for ep in episodes:
        for s, r, t, d in ep:
            P[s, t] += not d
            R[s] += r
            N[s] += 1
    N[N == 0] = 1
    return np.linalg.inv(np.eye(n) - gamma * P / N.reshape(-1, 1)) * (R / N)
