def td0_update(V, s, r, s2, done, alpha, gamma):
    td = r + gamma * V[s2] - V[s]
    V[s] += td
    return V
