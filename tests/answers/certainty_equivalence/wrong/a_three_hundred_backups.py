import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    N, R, P = np.zeros(n_states), np.zeros(n_states), np.zeros((n_states, n_states))
    for ep in episodes:
        for s, r, t, d in ep:
            N[s] += 1
            R[s] += r
            P[s, t] += not d
    N = np.maximum(N, 1)
    V = np.zeros(n_states)
    for _ in range(300):
        V = (R + gamma * P @ V) / N
    return V
