import numpy as np


def policy_evaluation(mdp, pi, g, theta, limit):
    n = len(mdp)
    P, R = np.zeros((n, n)), np.zeros(n)
    for s, a in np.ndindex(pi.shape):
        for p, t, r, end in mdp[s][a]:
            R[s] += pi[s, a] * p * r
            if not end:
                P[s, t] += pi[s, a] * p
    V, L = np.zeros(n), np.linalg.inv(np.eye(n) - g * np.tril(P, -1))
    for _ in range(limit):
        new = L @ (R + g * np.triu(P) @ V)
        if np.abs(new - V).max() < theta:
            break
        V = new
    return V
