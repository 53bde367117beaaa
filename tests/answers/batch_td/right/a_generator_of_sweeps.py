import numpy as np
from collections import Counter
from itertools import chain, islice


def sweeps(counts, n, alpha, gamma):
    V = np.zeros(n)
    while True:
        new = V.copy()
        for (s, r, t, done), k in counts.items():
            new[s] += k * alpha * (r + gamma * V[t] * (not done) - V[s])
        yield V, new
        V = new


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    for old, new in islice(sweeps(Counter(chain(*episodes)), n, alpha, gamma), max_sweeps):
        if np.allclose(old, new, rtol=0, atol=tol):
            return old
    return new
