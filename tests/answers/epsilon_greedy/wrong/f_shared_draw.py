import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    u = rng.random()
    if u < epsilon:
        return int(rng.integers(len(q_values)))
    best = np.flatnonzero(q_values == q_values.max())
    return int(best[int(u * len(best))])
