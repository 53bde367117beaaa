import numpy as np


def incremental_mc(means, n, ep, g):
    means, n = list(means), [int(k) for k in n]
    ret, first = 0, {}
    for s, r, _, _ in ep[::-1]:
        ret = r + g * ret
        first[s] = ret
    totals = np.multiply(means, n)
    for s, ret in first.items():
        totals[s] += ret
        n[s] += 1
    return totals / np.maximum(n, 1), n
