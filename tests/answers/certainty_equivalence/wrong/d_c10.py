import numpy as np


def certainty_equivalence(episodes, n, gamma):
    P, R, N = np.zeros((n, n)), np.zeros(n), np.zeros((n, 1))
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            P[s, t] += float(not d)
    N[N == 0] = 1
    return np.linalg.pinv(1 - gamma * P / N).dot(R / N.ravel())
