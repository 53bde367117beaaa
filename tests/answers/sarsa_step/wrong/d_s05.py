def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    target = r
    if not done:
        target += Q[s2, a2]
    Q[s, a] += alpha * (target - Q[s, a])
    return Q
