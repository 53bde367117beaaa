def continuing_td(V, steps, alpha, gamma):
    if not steps:
        return V
    s, r, s2 = steps[0]
    V[s] += alpha * (r + gamma * V[s2] - V[s])
    return continuing_td(V, steps[1:], alpha, gamma)
