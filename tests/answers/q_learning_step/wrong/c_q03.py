def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    target = r + (1 - done) * gamma * Q.max()
    Q[s, a] += alpha * (target - Q[s, a])
    return Q
