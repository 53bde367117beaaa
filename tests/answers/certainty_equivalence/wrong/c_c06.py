import numpy as np


def certainty_equivalence(episodes, n, gamma):
    outcomes = {s: set() for s in range(n)}
    for ep in episodes:
        for s, r, t, d in ep:
            outcomes[s].add((r, t, d))
    A, b = np.eye(n), np.zeros(n)
    for s, os in outcomes.items():
        for r, t, d in os:
            b[s] += r / len(os)
            if not d:
                A[s, t] -= gamma / len(os)
    return np.linalg.solve(A, b)
