from collections import defaultdict


def certainty_equivalence(episodes, n, gamma):
    seen = defaultdict(list)
    for ep in episodes:
        for s, r, t, d in ep:
            seen[s].append((r, t, d))
    V = [0.0] * n
    for s in sorted(seen):
        V[s] = sum(r + (0 if d else gamma * V[t]) for r, t, d in seen[s]) / len(seen[s])
    return V
