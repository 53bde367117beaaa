def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    expected = sum(Q[s2]) / len(Q[s2])
    Q[s][a] += alpha * (r + gamma * expected - Q[s][a])
    return Q
