def continuing_td(V, steps, alpha, gamma):
    if len(steps) > 1:
        h = len(steps) // 2
        return continuing_td(continuing_td(V, steps[:h], alpha, gamma), steps[h:], alpha, gamma)
    (s, r, t), = steps
    return [v + alpha * (r + gamma * V[t] - v) if i == s else v for i, v in enumerate(V)]
