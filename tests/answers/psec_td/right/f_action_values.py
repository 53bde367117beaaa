from collections import Counter
import numpy as np


def psec_td(episodes, policy, gamma):
    S, A = policy.shape
    steps = [x for e in episodes for x in e]
    n = Counter(x[:2] for x in steps)
    P, R = np.zeros((S, A, S, A)), np.zeros((S, A))
    for s, a, r, t, end in steps:
        R[s, a] += r / n[s, a]
        P[s, a, t] += (1 - end) * policy[t] / n[s, a]
    Q = np.linalg.solve(np.eye(S * A) - gamma * P.reshape(S * A, -1), R.ravel())
    return (policy * Q.reshape(S, A)).sum(1).astype("f")
