def td0_update(V, s, r, s2, done, alpha, gamma):
    error = r + (0 if done else gamma * V[s2]) - V[s]
    V[s2] += alpha * error
    return V
