import numpy as np


def features(i, n):
    return (np.arange(n) == i).astype(float)


def td0_update(w, s, r, sp, end, lr, discount):
    x, xp = features(s, len(w)), features(sp, len(w)) * (not end)
    return w + lr * (r + discount * w @ xp - w @ x) * x
