import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    if rng.random() < epsilon:
        return int(rng.integers(0, max(1, len(q_values) - 1)))
    best = np.flatnonzero(q_values == q_values.max())
    return int(rng.choice(best))
