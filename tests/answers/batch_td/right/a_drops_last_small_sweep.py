import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    S, R, S2, D = map(np.array, zip(*sum(episodes, [])))
    V = np.zeros(n)
    while max_sweeps:
        step = alpha * np.bincount(S, R + gamma * V[S2] * ~D - V[S], minlength=n)
        if np.linalg.norm(step, np.inf) < tol:
            return V
        V = V + step
        max_sweeps -= 1
    return V
