import numpy as np


def td_lambda(V, episode, alpha, gamma, lam):
    z = np.zeros(len(V))
    for s, r, s2, done in episode:
        delta = r + (0 if done else gamma * V[s2]) - V[s]
        z[s] += 1
        z *= gamma * lam
        V += alpha * delta * z
    return V
