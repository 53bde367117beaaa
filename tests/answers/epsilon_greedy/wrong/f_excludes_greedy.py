import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    rest = np.flatnonzero(q_values < q_values.max())
    if len(rest) and rng.random() < epsilon:
        return int(rng.choice(rest))
    best = np.flatnonzero(q_values == q_values.max())
    return int(rng.choice(best))
