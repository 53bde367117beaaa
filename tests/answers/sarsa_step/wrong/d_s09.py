def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    row = Q[s].copy()
    row[a] += alpha * (r + (0 if done else gamma * Q[s2, a2]) - row[a])
    return row
