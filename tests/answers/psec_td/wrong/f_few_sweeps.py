from collections import defaultdict


def psec_td(batch, pi, g):
    outcomes = defaultdict(list)
    for ep in batch:
        for s, a, r, t, end in ep:
            outcomes[s, a].append((r, t, end))
    V = [0.0] * len(pi)
    for _ in range(200):
        new = [0.0] * len(pi)
        for (s, a), seen in outcomes.items():
            new[s] += pi[s, a] * sum(r + (0 if end else g * V[t]) for r, t, end in seen) / len(seen)
        change = max(abs(x - y) for x, y in zip(new, V))
        V = new
        if change < 1e-8:
            break
    return V
