import numpy as np


def n_step_td(V, episode, alpha, gamma, n):
    T = len(episode)
    n = min(n, T)
    W = np.append(V, 0)
    S = [x[0] for x in episode] + [-1] * n
    sums = np.correlate([x[1] for x in episode] + [0] * (n - 1), gamma ** np.arange(n), "valid")
    for t in range(T):
        W[S[t]] = (1 - alpha) * W[S[t]] + alpha * (sums[t] + gamma ** n * W[S[t + n]])
    return W[:-1]
