import numpy as np


def batch_mc(episodes, n_states, gamma):
    total, visits = np.zeros(n_states), np.zeros(n_states)
    G = 0.0
    for episode in episodes:
        for s, r, s2, done in reversed(episode):
            G = r + gamma * G
            total[s] += G
            visits[s] += 1
    return total / np.maximum(visits, 1)
