import numpy as np


def incremental_mc(V, N, episode, gamma):
    weight, G, seen = np.zeros(len(V)), np.zeros(len(V)), np.zeros(len(V), bool)
    for s, r, *_ in episode:
        if not seen[s]:
            seen[s], weight[s] = True, 1
        G += weight * r
        weight *= gamma
    return np.where(seen, (N * V + G) / (N + 1), V), N + seen
