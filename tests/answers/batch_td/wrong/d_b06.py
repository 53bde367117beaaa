def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    flat = [step[:3] for ep in episodes for step in ep]
    V = [0.0] * n
    for _ in range(max_sweeps):
        new = V[:]
        for s, r, t in flat:
            new[s] += alpha * (r + gamma * V[t] - V[s])
        gap = max(abs(x - y) for x, y in zip(new, V))
        V = new
        if gap < tol:
            break
    return V
