import numpy as np


_memo = {}


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    key = (repr(episodes), n, alpha, gamma, max_sweeps)
    if key not in _memo:
        V = np.zeros(n)
        for _ in range(max_sweeps):
            d = np.zeros(n)
            for ep in episodes:
                for s, r, t, end in ep:
                    d[s] += alpha * (r + (0 if end else gamma * V[t]) - V[s])
            V += d
            if abs(d).max() < tol:
                break
        _memo[key] = V
    return _memo[key].copy()
