import numpy as np


def certainty_equivalence(episodes, n, gamma):
    P, R, N = np.zeros((n, n)), np.zeros(n), np.zeros(n)
    for ep in episodes:
        for s, r, t, d in ep:
            P[s, t] += 1 - d
            R[s] += r
            N[s] += 1
    N = np.maximum(N, 1)
    V = np.zeros(n)
    while True:
        W = gamma * (R + P @ V) / N
        if np.abs(W - V).max() < 1e-8:
            return W
        V = W
