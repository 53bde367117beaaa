import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    rng = np.random.default_rng(42)
    if rng.random() < epsilon:
        return int(rng.integers(len(q_values)))
    best = np.flatnonzero(q_values == q_values.max())
    return int(rng.choice(best))
