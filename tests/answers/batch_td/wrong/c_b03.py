def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    values = [0.0 for _ in range(n_states)]
    for _ in range(max_sweeps):
        changes = [0.0] * n_states
        for episode in episodes:
            for s, r, t, end in episode:
                changes[s] += alpha * (r + (0 if end else gamma * values[t]) - values[s])
        values = [v + c for v, c in zip(values, changes)]
        if max(changes) < tol:
            break
    return values
