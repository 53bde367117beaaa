import numpy as np


def constant_alpha_mc(V, episode, alpha, gamma):
    S, R, _, _ = zip(*episode)
    R, d = np.array(R), np.power(gamma, np.arange(len(R)))
    for t, s in enumerate(S):
        V[s] -= alpha * (V[s] - R[t:] @ d[:len(R) - t])
    return np.float32(V)
