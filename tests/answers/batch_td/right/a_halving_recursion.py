def run(V, steps, alpha, gamma, tol, budget):
    if budget == 1:
        new = list(V)
        for s, r, t, done in steps:
            new[s] += alpha * (r - V[s] + (0 if done else gamma * V[t]))
        return new, max(abs(x - y) for x, y in zip(new, V)) < tol
    V, stop = run(V, steps, alpha, gamma, tol, budget // 2)
    if stop:
        return V, True
    return run(V, steps, alpha, gamma, tol, budget - budget // 2)


def batch_td(episodes, n, alpha, gamma, tol, max_sweeps):
    return run([0] * n, [t for e in episodes for t in e], alpha, gamma, tol, max_sweeps)[0]
