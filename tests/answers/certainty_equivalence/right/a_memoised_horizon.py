from functools import lru_cache


def certainty_equivalence(episodes, n_states, gamma):
    out = [[] for _ in range(n_states)]
    for ep in episodes:
        for s, r, t, d in ep:
            out[s].append((r, t, d))

    @lru_cache(maxsize=None)
    def value(s, h):
        if h == 0 or not out[s]:
            return 0.0
        return sum(r if d else r + gamma * value(t, h - 1) for r, t, d in out[s]) / len(out[s])

    h = 1
    while max(abs(value(s, h) - value(s, h - 1)) for s in range(n_states)) >= 1e-7:
        h += 1
    return [value(s, h) for s in range(n_states)]
