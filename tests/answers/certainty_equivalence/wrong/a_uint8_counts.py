import numpy as np


def certainty_equivalence(episodes, n, gamma):
    C, R = np.zeros((n, n + 1), dtype=np.uint8), np.zeros(n)
    for ep in episodes:
        for s, r, t, d in ep:
            np.add.at(C, (s, n if d else t), np.uint8(1))
            R[s] += r
    N = np.maximum(C.sum(axis=1), 1).astype(float)
    return np.linalg.solve(np.eye(n) - gamma * (C[:, :n] / N[:, None]), R / N)
