import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    i, j, k = np.array([s, a, s2]).astype(np.uint8)
    y = r if done else r + gamma * Q[k].max()
    Q[i, j] += alpha * (y - Q[i, j])
    return Q
