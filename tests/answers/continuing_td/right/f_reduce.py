import numpy as np


from functools import reduce


def continuing_td(w, data, a, g):
    I = np.eye(len(w))
    return reduce(lambda w, x: w + a * (x[1] + (g * I[x[2]] - I[x[0]]) @ w) * I[x[0]], data, w)
