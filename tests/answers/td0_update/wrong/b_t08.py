def td_error(V, s, r, s2, done, gamma):
    return V[s] - (r + (0 if done else gamma * V[s2]))


def td0_update(V, s, r, s2, done, alpha, gamma):
    V[s] += alpha * td_error(V, s, r, s2, done, gamma)
    return V
