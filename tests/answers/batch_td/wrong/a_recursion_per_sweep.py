def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps, V=None):
    V = [0.0] * n_states if V is None else V
    new = V[:]
    for ep in episodes:
        for s, r, t, end in ep:
            new[s] += alpha * (r + (0 if end else gamma * V[t]) - V[s])
    if max_sweeps == 1 or max(abs(a - b) for a, b in zip(new, V)) < tol:
        return new
    return batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps - 1, new)
