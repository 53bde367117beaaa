import numpy as np


def epsilon_greedy(q, eps, gen):
    top = q == q.max()
    p = eps / q.size + (1 - eps) * top / top.sum()
    with np.errstate(divide="ignore"):
        return np.argmax(np.log(p) + gen.gumbel(size=q.size))
