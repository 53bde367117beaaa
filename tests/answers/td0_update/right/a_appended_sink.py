import numpy as np


def td0_update(V, s, r, s2, done, alpha, gamma):
    ext = np.append(V, 0.0)
    if done:
        s2 = -1
    ext[s] = np.interp(alpha, [0, 1], [ext[s], r + gamma * ext[s2]])
    return ext[:-1]
