import numpy as np


def certainty_equivalence(episodes, n, gamma):
    count, pay = np.zeros((n, n + 1)), np.zeros((n, n + 1))
    for ep in episodes:
        for s, r, t, d in ep:
            count[s, n if d else t] += 1
            pay[s, n if d else t] += r
    P = np.nan_to_num(count / count.sum(1, keepdims=True))
    R = np.nan_to_num(pay / count)
    return np.einsum("ij,jk,jk->i", np.linalg.inv(np.eye(n) - gamma * P[:, :n]), P, R)
