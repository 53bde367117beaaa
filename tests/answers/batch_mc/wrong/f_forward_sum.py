import numpy as np


def batch_mc(episodes, n_states, gamma):
    total, visits = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        G = 0.0
        for s, r, s2, done in episode:
            G = r + gamma * G
            total[s] += G
            visits[s] += 1
    return total / np.maximum(visits, 1)
