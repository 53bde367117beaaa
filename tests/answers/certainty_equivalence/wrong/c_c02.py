import numpy as np


def certainty_equivalence(episodes, n, gamma):
    total, count = np.zeros(n), np.zeros(n)
    for ep in episodes:
        for i, step in enumerate(ep):
            total[step[0]] += sum(gamma ** k * x[1] for k, x in enumerate(ep[i:]))
            count[step[0]] += 1
    return np.divide(total, count, out=np.zeros(n), where=count > 0)
