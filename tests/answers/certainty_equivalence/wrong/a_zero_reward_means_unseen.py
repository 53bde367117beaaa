import numpy as np


def certainty_equivalence(episodes, n, gamma):
    rewards = [[] for _ in range(n)]
    C = np.zeros((n, n))
    for ep in episodes:
        for s, r, t, d in ep:
            rewards[s].append(r)
            C[s, t] += not d
    A, b = np.eye(n), np.zeros(n)
    for s, rs in enumerate(rewards):
        if rs and (sum(rs) or not any(rs)):
            A[s] -= gamma * C[s] / len(rs)
            b[s] = np.mean(rs)
    return np.linalg.solve(A, b)
