import numpy as np


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    Q_new = np.copy(Q)
    Q_new[s][a] = Q[s][a] + alpha * (r + gamma * Q[s2][a2] - Q[s][a])
    return Q_new
