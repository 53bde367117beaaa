import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve


def certainty_equivalence(episodes, n, gamma):
    s, r, t, d = (np.array(c) for c in zip(*[x for e in episodes for x in e]))
    w = 1.0 / np.bincount(s, minlength=n)[s]
    P = sparse.coo_matrix((w * ~d, (s, t)), shape=(n, n))
    return np.atleast_1d(spsolve((sparse.identity(n) - gamma * P).tocsc(), np.bincount(s, w * r, n)))
