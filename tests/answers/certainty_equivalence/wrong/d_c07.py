import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    model = [[] for _ in range(n_states)]
    for episode in episodes:
        for s, *outcome in episode:
            model[s].append(outcome)
    V = np.zeros(n_states)
    while True:
        V_old = V
        for s, outs in enumerate(model):
            if outs:
                V[s] = sum(r + gamma * V_old[t] * (not d) for r, t, d in outs) / len(outs)
        if np.max(np.abs(V - V_old)) < 1e-6:
            return V
