import numpy as np


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    y = r if done else r + gamma * Q[s2, a2]
    Q[s, a] += alpha * (y - Q[s, a])
    return np.round(Q, 4)
