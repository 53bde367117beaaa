import numpy as np


def td_lambda(V, episode, alpha, gamma, lam):
    z = np.zeros(len(V))
    for s, r, s2, done in episode:
        delta = r + (0 if done else gamma * V[s2]) - V[s]
        z *= gamma * lam
        z[s] = 1
        V += alpha * delta * z
    return V
