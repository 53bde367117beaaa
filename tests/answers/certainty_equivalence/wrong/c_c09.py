import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    visits, total = [0] * n_states, [0.0] * n_states
    moves = [[0] * n_states for _ in range(n_states)]
    for episode in episodes:
        for s, r, t, done in episode:
            visits[s] += 1
            total[s] += r
            if not done:
                moves[s][t] += 1
    R = [total[s] / visits[s] for s in range(n_states)]
    P = np.array([[c / visits[s] for c in moves[s]] for s in range(n_states)])
    return np.linalg.solve(np.eye(n_states) - gamma * P, R)
