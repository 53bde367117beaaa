import numpy as np
from scipy.optimize import linprog


def certainty_equivalence(episodes, n, gamma):
    N, R, C = np.zeros(n), np.zeros(n), np.zeros((n, n))
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            C[s, t] += not d
    N[N == 0] = 1
    res = linprog(np.ones(n), A_ub=gamma * C / N[:, None] - np.eye(n), b_ub=-R / N, bounds=(None, None))
    return res.x
