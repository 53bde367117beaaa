import numpy as np


def batch_mc(episodes, n_states, gamma):
    means = [[] for _ in range(n_states)]
    for episode in episodes:
        G, seen = 0, {}
        for s, r, _, _ in episode[::-1]:
            G = gamma * G + r
            seen.setdefault(s, []).append(G)
        for s in seen:
            means[s].append(np.mean(seen[s]))
    return [sum(m) / max(len(m), 1) for m in means]
