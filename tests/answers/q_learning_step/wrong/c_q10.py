def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    Q[s, a] += alpha * (r + gamma * max(Q[s, :]) - Q[s, a])
    return Q
