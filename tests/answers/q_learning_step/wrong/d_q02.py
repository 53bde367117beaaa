import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    V = np.max(Q, axis=0)
    y = r if done else r + gamma * V[s2]
    Q[s, a] += alpha * (y - Q[s, a])
    return Q
