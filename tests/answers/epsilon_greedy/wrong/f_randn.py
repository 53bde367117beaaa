import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    if np.random.randn() < epsilon:
        return int(rng.integers(len(q_values)))
    best = np.flatnonzero(q_values == q_values.max())
    return int(rng.choice(best))
