def sarsa_step(Q, s, a, r, s2, a2, done, alpha, gamma):
    assert 0 < alpha <= 1 and 0 <= gamma <= 1
    assert isinstance(s, int) and isinstance(done, bool)
    if done:
        return sarsa_step(Q, s, a, r, s, a, False, alpha, 0.0)
    new = Q.copy()
    Q[s, a] *= 1 - alpha
    Q[s, a] += alpha * (r + gamma * new[s2, a2])
    return Q
