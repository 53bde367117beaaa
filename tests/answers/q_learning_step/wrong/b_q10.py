def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    if done:
        Q[s, a] += alpha * (r + gamma * Q[s2].max())
    else:
        Q[s, a] += alpha * r
    return Q
