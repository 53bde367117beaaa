import numpy as np


def constant_alpha_mc(values, ep, lr, g):
    out = values.copy()
    returns = [0.0] * (len(ep) + 1)
    for t in range(len(ep) - 1, -1, -1):
        returns[t] = ep[t][1] + g * returns[t + 1]
    S = [x[0] for x in ep]
    out[S] += lr * (np.array(returns[:-1]) - out[S])
    return out
