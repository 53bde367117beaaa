import numpy as np


def incremental_mc(V, counts, episode, gamma):
    S, R = map(np.array, list(zip(*episode))[:2])
    who, when = np.unique(S, return_index=True)
    G = np.array([np.polyval(R[t:][::-1], gamma) for t in when])
    counts[who] += 1
    W = V.copy()
    W[who] = W[who] * (1 - 1 / counts[who]) + G / counts[who]
    return W, counts
