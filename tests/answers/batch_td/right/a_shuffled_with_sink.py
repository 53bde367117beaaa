import numpy as np
import random


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    data = [(s, r, n_states if d else t) for ep in episodes for s, r, t, d in ep]
    random.shuffle(data)
    src, rew, dst = (np.array(col) for col in zip(*data))
    V = np.zeros(n_states + 1)
    change, k = float("inf"), 0
    while change >= tol and k < max_sweeps:
        before = V.copy()
        np.add.at(V, src, alpha * (rew + gamma * before[dst] - before[src]))
        change, k = np.abs(V - before).max(), k + 1
    return V[:n_states]
