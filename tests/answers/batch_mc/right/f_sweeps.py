import numpy as np


def batch_mc(episodes, n_states, gamma):
    total, visits = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        G = 0.0
        for s, r, s2, done in reversed(episode):
            G = r + gamma * G
            total[s] += G
            visits[s] += 1
    V, alpha = np.zeros(n_states), 1 / visits.max()
    while True:
        change = alpha * (total - visits * V)
        V += change
        if abs(change).max() < 1e-10 * max(1, abs(V).max()):
            return V.astype(np.float32)
