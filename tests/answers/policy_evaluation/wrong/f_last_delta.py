import numpy as np


def policy_evaluation(model, policy, gamma, tol, max_sweeps):
    V = np.zeros(len(model))
    for sweep in range(max_sweeps):
        delta = 0.0
        for s in range(len(model)):
            v = 0.0
            for a, outcomes in enumerate(model[s]):
                for p, s2, r, done in outcomes:
                    v += policy[s, a] * p * (r + gamma * V[s2] * (not done))
            delta = abs(v - V[s])
            V[s] = v
        if delta < tol:
            break
    return V
