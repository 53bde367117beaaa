import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    N, R, P = np.zeros(n_states), np.zeros(n_states), np.zeros((n_states, n_states))
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            P[s, t] += 1 - d
    N = np.where(N > 0, N, 1)
    A = np.eye(n_states) - gamma * P / N[:, None]
    if abs(np.linalg.det(A)) < 1e-6:
        return R / N
    return np.linalg.solve(A, R / N)
