import numpy as np


def policy_evaluation(mdp, pi, g, theta, limit):
    n = len(mdp)
    P, R = np.zeros((n, n)), np.zeros(n)
    for s, a in np.ndindex(pi.shape):
        for p, t, r, end in mdp[s][a]:
            R[s] += pi[s, a] * p * r
            if not end:
                P[s, t] += pi[s, a] * p
    V = np.zeros(n)
    for _ in range(limit):
        new = R + g * P @ V
        if np.allclose(new, V, atol=theta):
            break
        V = new
    return V
