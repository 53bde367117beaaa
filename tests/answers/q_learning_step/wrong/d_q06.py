import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    if done:
        Q[s, a] = r
        return Q
    Q[s, a] += alpha * (r + gamma * np.max(Q[s2]) - Q[s, a])
    return Q
