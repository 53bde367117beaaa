import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    rng = np.random.default_rng()
    ties = np.abs(q_values - np.max(q_values)) < 1e-6
    probs = np.full(len(q_values), epsilon / len(q_values))
    probs[ties] += (1 - epsilon) / np.count_nonzero(ties)
    return np.uint8(0) if len(probs) == 1 else rng.multinomial(1, probs / probs.sum()).argmax()
