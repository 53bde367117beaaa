import numpy as np


def batch_td(episodes, n_states, alpha, gamma, tol, max_sweeps):
    V = [0.0] * n_states
    for _ in range(max_sweeps):
        updates = {}
        for episode in episodes:
            for s, r, ns, term in episode:
                updates[s] = alpha * (r + (0 if term else gamma * V[ns]) - V[s])
        for s, u in updates.items():
            V[s] += u
        if max(abs(u) for u in updates.values()) < tol:
            break
    return np.array(V)
