import numpy as np
from collections import defaultdict


def certainty_equivalence(episodes, n_states, gamma):
    rewards, successors = defaultdict(list), defaultdict(list)
    for episode in episodes:
        for s, r, t, done in episode:
            rewards[s].append(r)
            if not done:
                successors[s].append(t)
    V = np.zeros(n_states)
    for _ in range(2000):
        old = V.copy()
        for s in rewards:
            V[s] = np.mean(rewards[s]) + (gamma * old[successors[s]].mean() if successors[s] else 0)
        if abs(V - old).max() < 1e-8:
            break
    return V
