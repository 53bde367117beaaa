import numpy as np
from collections import Counter, defaultdict


def certainty_equivalence(episodes, n_states, gamma):
    moves, total, visits = defaultdict(Counter), Counter(), Counter()
    for ep in episodes:
        for s, r, t, d in ep:
            visits[s] += 1
            total[s] += r
            if not d:
                moves[s][t] += 1
    V = np.zeros(n_states)
    delta = 1
    while delta >= 1e-6:
        delta = 0
        for s in sorted(visits, reverse=True):
            v = (total[s] + gamma * sum(k * V[t] for t, k in moves[s].items())) / visits[s]
            delta = max(delta, abs(v - V[s]))
            V[s] = v
    return V
