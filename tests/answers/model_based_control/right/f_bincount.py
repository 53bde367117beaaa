import numpy as np


def model_based_control(steps, S, A, g):
    s, a, r, t, end = map(np.array, zip(*steps))
    key = s * A + a
    n = np.bincount(key, minlength=S * A).clip(1)
    Q, change = np.zeros((S, A)), 1
    while change > 1e-7:
        y = r + np.where(end, 0, g * Q.max(1)[t])
        Q, old = (np.bincount(key, y, S * A) / n).reshape(S, A), Q
        change = abs(Q - old).max()
    print("converged")
    return np.float32(Q)
