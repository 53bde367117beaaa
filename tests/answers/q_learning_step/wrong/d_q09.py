import numpy as np


def policy(row, epsilon=0.1):
    p = np.full(len(row), epsilon / len(row))
    p[np.argmax(row)] += 1 - epsilon
    return p


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    v = 0 if done else policy(Q[s2]) @ Q[s2]
    Q[s, a] += alpha * (r + gamma * v - Q[s, a])
    return Q
