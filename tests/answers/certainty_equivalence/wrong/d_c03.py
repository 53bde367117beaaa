import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    V, N = np.zeros(n_states), np.zeros(n_states)
    for episode in episodes:
        G = 0.0
        for state, reward, _, _ in reversed(episode):
            G = gamma * G + reward
            N[state] += 1
            V[state] += (G - V[state]) / N[state]
    return V
