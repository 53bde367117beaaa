def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    if done:
        Q[s][a] += alpha * (r - Q[s][a])
    else:
        Q[s][a] += alpha * (r + Q[s2][a] - Q[s][a])
    return Q
