def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    nq = 0.0 if done else Q[s2, a2]
    Q[s, a] = Q[s, a] + alpha * (r + gamma * nq) - Q[s, a]
    return Q
