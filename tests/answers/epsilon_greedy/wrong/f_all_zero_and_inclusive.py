import random


def epsilon_greedy(q_values, epsilon, rng):
    if random.random() < epsilon:
        return random.randint(0, len(q_values))
    if not q_values.any():
        return random.randrange(len(q_values))
    return q_values.argmax()
