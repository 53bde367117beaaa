import numpy as np


def certainty_equivalence(episodes, n, gamma):
    T, R = np.zeros((n, n)), np.zeros(n)
    for ep in episodes:
        for s, r, t, _ in ep:
            T[s, t] += 1
            R[s] += r
    N = T.sum(axis=1)
    seen = N > 0
    T[seen] /= N[seen, None]
    R[seen] /= N[seen]
    V = np.zeros(n)
    for _ in range(5000):
        V = R + gamma * T.dot(V)
    return V
