import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    N, R, C = np.zeros(n_states), np.zeros(n_states), np.zeros((n_states, n_states))
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            C[s, t] += not d
    V = np.zeros(n_states)
    while True:
        total = V.sum()
        V = (R + gamma * C @ V) / np.maximum(N, 1)
        if abs(V.sum() - total) < 1e-12 * max(1, abs(total)):
            return V
