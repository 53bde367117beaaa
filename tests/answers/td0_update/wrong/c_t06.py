import numpy as np


def td0_update(V, s, r, s2, done, alpha, gamma):
    V_new = np.zeros_like(V)
    G = r if done else r + gamma * V[s2]
    V_new[s] = V[s] + alpha * (G - V[s])
    return V_new
