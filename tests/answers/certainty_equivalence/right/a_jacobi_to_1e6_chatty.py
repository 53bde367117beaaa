def certainty_equivalence(episodes, n, gamma):
    out = {}
    for ep in episodes:
        for s, r, t, d in ep:
            out.setdefault(s, []).append((r, t, d))
    V = [0.0] * n
    while True:
        new = [0.0] * n
        for s, xs in out.items():
            new[s] = sum(r + (0 if d else gamma * V[t]) for r, t, d in xs) / len(xs)
        gap = max(abs(a - b) for a, b in zip(new, V))
        print("gap", gap, "V", new)
        V = new
        if gap < 1e-6:
            return V
