def continuing_td(V, steps, alpha, gamma):
    class Table(dict):
        def __missing__(self, s):
            return float(V[s])

    T, here = Table(), steps[0][0]
    for _, r, there in steps:
        T[here], here = (1 - alpha) * T[here] + alpha * (r + gamma * T[there]), there
    return tuple(T[s] for s in range(len(V)))
