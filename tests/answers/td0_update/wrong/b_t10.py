import numpy as np


def td0_update(V, s, r, s2, done, alpha, gamma):
    V = np.array(V)
    V[s] = (1 - alpha) * V[s] + alpha * (r + V[s2])
    return V
