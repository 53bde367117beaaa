import numpy as np
from functools import lru_cache
from math import fsum


@lru_cache(maxsize=128)
def _solve(steps, n, alpha, gamma, tol, limit):
    leaving = [[x for x in steps if x[0] == s] for s in range(n)]
    V = (0.0,) * n
    for _ in range(limit):
        d = [alpha * fsum(r + (0 if end else gamma * V[t]) - V[s] for s, r, t, end in group) for group in leaving]
        V = tuple(v + x for v, x in zip(V, d))
        if max(map(abs, d)) < tol:
            break
    return V


def batch_td(episodes, *settings):
    return np.array(_solve(tuple(tuple(t) for e in episodes for t in e), *settings))
