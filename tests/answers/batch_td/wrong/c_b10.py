import numpy as np


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    v = np.zeros(n)
    for _ in range(max_sweeps):
        dv = np.zeros(n)
        for ep in episodes:
            for s, r, t, d in ep:
                dv[s] += alpha * (r - v[s] + (0 if d else gamma * v[t]))
        v = v + dv
        if np.linalg.norm(dv) < tol:
            break
    return v
