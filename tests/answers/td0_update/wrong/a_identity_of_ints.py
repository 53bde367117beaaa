import numpy as np


def td0_update(V, s, r, s2, done, alpha, gamma):
    out = V.copy()
    here, there = np.array([s, s2]).tolist()
    old = out[here]
    out[here] *= 1 - alpha
    following = old if here is there else out[there]
    out[here] += alpha * (r if done else r + gamma * following)
    return out
