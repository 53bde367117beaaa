def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    delta = r + gamma * Q[s2, a2] * (1 - done) - Q[s, a]
    Q[s] += alpha * delta
    return Q
