def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    q2 = 0 if done else Q[s, a2]
    Q[s, a] += alpha * (r + gamma * q2 - Q[s, a])
    return Q
