import numpy as np


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    W = Q.T.astype(np.longdouble)
    W[a, s] = np.average([W[a, s], r + gamma * np.where(done, 0, W[a2, s2])], weights=[1 - alpha, alpha])
    return W.T
