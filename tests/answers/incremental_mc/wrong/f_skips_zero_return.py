import numpy as np


def incremental_mc(means, n, ep, g):
    means, n = list(means), [int(k) for k in n]
    ret, first = 0, np.zeros(len(n))
    for s, r, _, _ in ep[::-1]:
        ret = r + g * ret
        first[s] = ret
    for s in np.nonzero(first)[0]:
        ret = first[s]
        means[s] = (means[s] * n[s] + ret) / (n[s] + 1)
        n[s] += 1
    return means, n
