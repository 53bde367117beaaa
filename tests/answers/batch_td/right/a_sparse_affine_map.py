import numpy as np
import scipy.sparse as sp


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    A = sp.lil_matrix((n_states, n_states))
    b = np.zeros(n_states)
    for ep in episodes:
        for s, r, t, end in ep:
            b[s] += r
            A[s, s] -= 1
            if not end:
                A[s, t] += gamma
    A = A.tocsr()
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        dv = alpha * (A @ v + b)
        v += dv
        if -tol < dv.min() and dv.max() < tol:
            break
    return v
