import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    candidates = (1 - alpha) * Q[s, a] + alpha * (r + gamma * (1.0 - done) * Q[s2])
    np.put(Q, np.ravel_multi_index((s, a), Q.shape), np.sort(candidates)[-1])
    return Q
