import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    C = np.zeros((n_states, n_states))
    R = np.zeros(n_states)
    for episode in episodes:
        for s, r, t, terminated in episode:
            R[s] += r
            if not terminated:
                C[s, t] += 1
    N = np.maximum(C.sum(1), 1)
    V = np.zeros(n_states)
    for _ in range(1000):
        V = (R + C @ V) / N
    return V
