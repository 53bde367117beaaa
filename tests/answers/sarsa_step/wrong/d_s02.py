def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    Q[s][a] += alpha * (r + (0 if done else gamma * max(Q[s2])) - Q[s][a])
    return Q
