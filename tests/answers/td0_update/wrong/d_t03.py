def td0_update(V, s, r, s2, done, alpha, gamma):
    after = 0 if done else V[s2]
    V[s] += alpha * (r + after - gamma * V[s])
    return V
