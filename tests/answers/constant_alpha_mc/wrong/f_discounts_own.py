def constant_alpha_mc(V, episode, alpha, gamma):
    G = 0.0
    for s, r, s2, done in reversed(episode):
        G = gamma * (r + G)
        V[s] += alpha * (G - V[s])
    return V
