import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    P, R, N = np.zeros((n_states, n_states)), np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        for s, r, t, done in episode:
            N[s] += 1
            R[s] += r
            if not done:
                P[s, t] += 1
    N = np.clip(N, 1, None)
    P, R = P / N[:, np.newaxis], R / N
    V = np.zeros(n_states)
    for i in range(100):
        V = R + gamma * (P @ V)
    return V
