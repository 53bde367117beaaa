def td0_update(V, s, r, s2, done, alpha, gamma):
    if done:
        V[s] += alpha * (r - V[s])
    else:
        V[s] += alpha * (r + gamma * V[s2] - V[s])
