import numpy as np


def certainty_equivalence(episodes, n, gamma):
    C, R, N = np.zeros((n, n)), np.zeros(n), np.zeros(n)
    terminal = set()
    for ep in episodes:
        for s, r, t, d in ep:
            C[s, t] += 1
            R[s] += r
            N[s] += 1
            if d:
                terminal.add(t)
    A, b = np.eye(n), np.zeros(n)
    for s in range(n):
        if N[s] and s not in terminal:
            A[s] -= gamma * C[s] / N[s]
            b[s] = R[s] / N[s]
    return np.linalg.solve(A, b)
