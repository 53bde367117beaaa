import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    returns = [[] for _ in range(n_states)]
    for episode in episodes:
        G, first = 0.0, {}
        for s, r, _, _ in reversed(episode):
            G = r + gamma * G
            first[s] = G
        for s, g in first.items():
            returns[s].append(g)
    return np.array([np.mean(x) if x else 0.0 for x in returns])
