def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    best = -999
    for q in Q[s2]:
        if q > best:
            best = q
    Q[s, a] += alpha * (r + (0 if done else gamma * best) - Q[s, a])
    return Q
