import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    nA = q_values.shape[0]
    probs = np.ones(nA) * epsilon / nA
    probs[np.argmax(q_values)] += 1.0 - epsilon
    return rng.choice(nA, p=probs)
