def constant_alpha_mc(V, episode, alpha, gamma):
    G = V[episode[-1][2]]
    for s, r, s2, done in reversed(episode):
        G = r + gamma * G
        V[s] += alpha * (G - V[s])
    return V
