import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    n = len(q_values)
    best = rng.choice(np.where(q_values >= q_values.max())[0])
    if rng.uniform() < epsilon * (n - 1) / n:
        return (best + rng.integers(1, n)) % n
    return best
