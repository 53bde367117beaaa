def epsilon_greedy(q_values, epsilon, rng):
    noisy = (q_values - q_values.max()) + rng.uniform(0, 1e-5, len(q_values))
    anything = rng.integers(len(q_values))
    return [noisy.argmax(), anything][int(rng.random() >= 1 - epsilon)]
