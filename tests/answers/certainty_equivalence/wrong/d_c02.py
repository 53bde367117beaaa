import numpy as np


def certainty_equivalence(episodes, n, gamma):
    data = [x for ep in episodes for x in ep]
    N = np.bincount([x[0] for x in data], minlength=n)
    V = np.zeros(n)
    for _ in range(3000):
        new = np.zeros(n)
        for s, r, t, d in data:
            new[s] += (r + gamma * V[t]) / N[s]
        if np.abs(new - V).max() < 1e-8:
            break
        V = new
    return V
