import numpy as np


def certainty_equivalence(episodes, n, gamma):
    steps = [x for ep in episodes for x in ep]
    N = np.bincount([x[0] for x in steps], minlength=n)
    P, R = np.zeros((n, n)), np.zeros(n)
    for s, r, t, d in steps:
        R[s] += r / N[s]
        if not d:
            P[t, s] += 1 / N[s]
    return np.linalg.solve(np.eye(n) - gamma * P, R)
