LIMIT = 1e3


def td0_update(V, s, r, s2, done, alpha, gamma):
    v = V[s] + alpha * (r + gamma * V[s2] * (not done) - V[s])
    V[s] = max(-LIMIT, min(LIMIT, v))
    return V
