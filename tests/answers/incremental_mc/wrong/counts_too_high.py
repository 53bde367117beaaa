import numpy as np


def incremental_mc(V, counts, episode, gamma):
    first_returns = {}
    G = 0.0
    for state, reward, _, _ in reversed(episode):
        G = reward + gamma * G
        first_returns[state] = G
    for state, G in first_returns.items():
        counts[state] += 1
        V[state] += (G - V[state]) / counts[state]
    return V, counts + (counts > 1)
