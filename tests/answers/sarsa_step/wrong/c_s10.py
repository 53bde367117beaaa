def make_target(r, q_next, done, gamma):
    return r if done else gamma * (r + q_next)


def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    Q[s, a] += alpha * (make_target(r, Q[s2, a2], done, gamma) - Q[s, a])
    return Q
