def sarsa_step(Q, s, a, r, a_next, s_next, done, alpha, gamma):
    target = r + (0 if done else gamma * Q[s_next, a_next])
    Q[s, a] += alpha * (target - Q[s, a])
    return Q
