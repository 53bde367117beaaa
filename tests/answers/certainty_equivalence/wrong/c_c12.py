import numpy as np


def collect(episodes, model={}):
    for ep in episodes:
        for s, r, t, d in ep:
            model.setdefault(s, []).append((r, t, d))
    return model


def certainty_equivalence(episodes, n, gamma):
    model = collect(episodes)
    A, b = np.eye(n), np.zeros(n)
    for s in range(n):
        for r, t, d in model.get(s, []):
            b[s] += r / len(model[s])
            if not d:
                A[s, t] -= gamma / len(model[s])
    return np.linalg.solve(A, b)
