from collections import defaultdict


def model_based_control(data, nS, nA, gamma):
    model = defaultdict(set)
    for s, a, r, t, end in data:
        model[s, a].add((r, t, end))
    Q = [[0.0] * nA for _ in range(nS)]
    for sweep in range(100000):
        delta = 0
        for (s, a), seen in model.items():
            q = sum(r if end else r + gamma * max(Q[t]) for r, t, end in seen) / len(seen)
            delta = max(delta, q - Q[s][a])
            Q[s][a] = q
        if delta < 1e-6:
            break
    return Q
