def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    best = Q[s2][0]
    for b in range(1, len(Q[s2]) - 1):
        if Q[s2][b] > best:
            best = Q[s2][b]
    if done:
        best = 0
    Q[s][a] += alpha * (r + gamma * best - Q[s][a])
    return Q
