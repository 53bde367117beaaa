import numpy as np


def batch_mc(data, size, discount):
    z, total, n = np.zeros((3, size))
    for s, r, _, end in (x for e in data for x in e):
        z *= discount
        z[s] += 1
        n[s] += 1
        total += r * z
        z *= not end
    return tuple(t / k if k else 0 for t, k in zip(total, n))
