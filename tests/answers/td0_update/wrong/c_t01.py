def td0_update(V, s, r, s_next, terminated, alpha, gamma):
    updated = list(V)
    updated[s] = (1 - alpha) * V[s] + alpha * (r + gamma * V[s_next])
    return updated
