def continuing_td(V, steps, alpha, gamma):
    for s, r, s2 in steps:
        V[s] += alpha * (r + gamma * (V[s2] - V[s]))
    return V
