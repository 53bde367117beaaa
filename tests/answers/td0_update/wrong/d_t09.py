def td0_update(V, s, r, s2, done, alpha, gamma):
    goal = len(V) - 1
    tail = 0.0 if s2 == goal else V[s2]
    V[s] += alpha * (r + gamma * tail - V[s])
    return V
