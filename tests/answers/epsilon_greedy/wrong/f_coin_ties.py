def epsilon_greedy(q_values, epsilon, rng):
    if rng.random() < epsilon:
        return rng.integers(len(q_values))
    best = 0
    for a in range(1, len(q_values)):
        if q_values[a] > q_values[best] or (q_values[a] == q_values[best] and rng.random() < 0.5):
            best = a
    return best
