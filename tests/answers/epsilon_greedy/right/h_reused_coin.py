import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    u = rng.random()
    if u < epsilon:
        return min(int(u / epsilon * len(q_values)), len(q_values) - 1)
    ties = np.nonzero(q_values >= q_values.max() - 1e-4)[0]
    return ties[min(int((u - epsilon) / (1 - epsilon) * len(ties)), len(ties) - 1)]
