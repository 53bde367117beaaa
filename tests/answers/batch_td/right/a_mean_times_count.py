from collections import defaultdict


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = defaultdict(float)
    for sweep in range(max_sweeps):
        targets = defaultdict(list)
        for ep in episodes:
            for s, r, t, _ in ep[:-1]:
                targets[s].append(r + gamma * V[t])
            targets[ep[-1][0]].append(ep[-1][1])
        moves = {s: alpha * len(ys) * (sum(ys) / len(ys) - V[s]) for s, ys in targets.items()}
        if not any(abs(m) >= tol for m in moves.values()):
            break
        for s, m in moves.items():
            V[s] += m
    return [V[s] for s in range(n_states)]
