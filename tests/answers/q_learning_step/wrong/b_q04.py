def best_value(row):
    best = 0
    for value in row:
        best = max(best, value)
    return best


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    G = r if done else r + gamma * best_value(Q[s2])
    Q[s][a] += alpha * (G - Q[s][a])
    return Q
