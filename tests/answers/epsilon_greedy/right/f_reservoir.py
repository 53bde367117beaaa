import math
import numpy as np


def epsilon_greedy(q_values, epsilon, rng):
    explore = np.random.binomial(1, epsilon)
    best, seen = -math.inf, 0
    for a, q in enumerate(q_values):
        if explore:
            q = 0
        if q > best:
            best, seen = q, 0
        if q == best:
            seen += 1
            if np.random.randint(seen) == 0:
                choice = a
    print("chose", choice)
    return choice
