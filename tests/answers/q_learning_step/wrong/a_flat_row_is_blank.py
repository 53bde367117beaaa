import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    row = Q[s2]
    blank = row.size > 1 and np.ptp(row) == 0
    future = 0.0 if done or blank else row.max()
    Q[s, a] = (1 - alpha) * Q[s, a] + alpha * (r + gamma * future)
    return Q
