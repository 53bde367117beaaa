import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    if rng.random() < epsilon:
        return int(rng.integers(len(q_values)))
    q_values += rng.random(len(q_values)) * 1e-8
    return int(q_values.argmax())
