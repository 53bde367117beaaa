def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    Q = Q.copy()
    Q[s, a] = r if done else Q[s, a] + alpha * (r + gamma * Q[s2, a2] - Q[s, a])
    return Q
