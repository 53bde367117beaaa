def td0_update(V, s, r, s2, done, alpha, gamma):
    alive = 0.0 if done else 1.0
    V[s] += alpha * (r + alive * (gamma * V[s2] - V[s]))
    return V
