def continuing_td(V, steps, alpha, gamma):
    avg = 0.0
    for s, r, s2 in steps:
        delta = r - avg + gamma * V[s2] - V[s]
        avg += alpha * delta
        V[s] += alpha * delta
    return V
