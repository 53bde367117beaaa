def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    row = Q[s2]
    value = row[row > row.max() - 1e-3].mean()
    Q[s, a] += alpha * (r + gamma * value * (1 - done) - Q[s, a])
    return Q
