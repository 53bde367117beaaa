import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    u = rng.random()
    if u < epsilon:
        pool, u = range(len(q_values)), u / epsilon
    else:
        pool, u = np.flatnonzero(q_values == max(q_values)), (u - epsilon) / (1 - epsilon)
    return pool[min(int(u * len(pool)), len(pool) - 1)]
