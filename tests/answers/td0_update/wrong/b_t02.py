def td0_update(V, s, r, s2, done, alpha, gamma):
    V[s] += alpha * (r + gamma * V[s2] * done - V[s])
    return V
