import numpy as np
from collections import defaultdict


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    V = np.zeros(n)
    for _ in range(max_sweeps):
        errs = defaultdict(list)
        for ep in episodes:
            for s, r, t, d in ep:
                errs[s].append(r + (0 if d else gamma * V[t]) - V[s])
        old = V.copy()
        for s in errs:
            V[s] += alpha * np.mean(errs[s])
        if np.abs(V - old).max() < tol:
            break
    return V
