import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    A, b = np.zeros((n_states, n_states)), np.zeros(n_states)
    for episode in episodes:
        for s, r, t, done in episode:
            A[s, s] += 1
            A[s, t] -= 0 if done else gamma
            b[s] += r
    return np.linalg.lstsq(A, b, rcond=1e-11)[0]
