def incremental_mc(means, n, ep, g):
    means, n = list(means), [int(k) for k in n]
    ret, first = 0, {}
    for s, r, _, _ in ep[::-1]:
        ret = g * r + ret
        first[s] = ret
    for s, ret in first.items():
        means[s] = (means[s] * n[s] + ret) / (n[s] + 1)
    return means, n
