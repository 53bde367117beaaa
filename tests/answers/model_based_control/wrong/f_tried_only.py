from collections import defaultdict


def model_based_control(data, nS, nA, gamma):
    model = defaultdict(list)
    for s, a, r, t, end in data:
        model[s, a].append((r, t, end))
    Q = [[0.0] * nA for _ in range(nS)]
    for sweep in range(100000):
        delta = 0
        for (s, a), seen in model.items():
            q = sum(r if end else r + gamma * max((Q[t][b] for b in range(nA) if (t, b) in model), default=0) for r, t, end in seen) / len(seen)
            delta = max(delta, abs(q - Q[s][a]))
            Q[s][a] = q
        if delta < 1e-6:
            break
    return Q
