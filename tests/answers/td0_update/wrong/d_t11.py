def td0_update(V, s, r, s2, done, alpha, gamma):
    y = r + gamma * V[s2] if not done else r
    error = abs(y - V[s])
    V[s] = V[s] + alpha * error
    return V
