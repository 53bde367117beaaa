def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    out = Q.copy()
    v = 0.0 if done else out[s2].max()
    out[s, a] = (1 - alpha) * out[s, a] + alpha * (r + v)
    return out
