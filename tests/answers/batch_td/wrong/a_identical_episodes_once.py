import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    batch = list(dict.fromkeys(map(tuple, episodes)))
    V = np.zeros(n_states)
    for _ in range(max_sweeps):
        inc = np.zeros(n_states)
        for ep in batch:
            for s, r, t, end in ep:
                inc[s] += r - V[s] + (0 if end else gamma * V[t])
        V += alpha * inc
        if alpha * abs(inc).max() < tol:
            break
    return V
