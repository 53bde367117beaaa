import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    top = 0 if done else np.max(Q[s2:])
    Q[s, a] += alpha * (r + gamma * top - Q[s, a])
    return Q
