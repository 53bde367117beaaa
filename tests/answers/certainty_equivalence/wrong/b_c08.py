import numpy as np


THETA = 0.01


def certainty_equivalence(episodes, n_states, gamma):
    model = {}
    for episode in episodes:
        for s, r, t, d in episode:
            model.setdefault(s, []).append((r, t, d))
    V = np.zeros(n_states)
    while True:
        delta = 0
        for s, outcomes in model.items():
            v = np.mean([r + (0 if d else gamma * V[t]) for r, t, d in outcomes])
            delta = max(delta, abs(v - V[s]))
            V[s] = v
        if delta < THETA:
            return V
