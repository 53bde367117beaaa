import numpy as np


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    out = np.array([Q])
    out[0, s, a] += alpha * (r + (0 if done else gamma * Q[s2, a2]) - Q[s, a])
    return out.squeeze()
