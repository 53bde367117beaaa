def continuing_td(V, steps, alpha, gamma):
    for s, r, s2 in steps:
        V[s] *= 1 - alpha
        V[s] += alpha * (r + gamma * V[s2])
    return V
