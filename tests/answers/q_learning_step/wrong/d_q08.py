import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    Q[s][a] = Q[s][a] + alpha * (r + gamma * np.argmax(Q[s2]) - Q[s][a])
    return Q
