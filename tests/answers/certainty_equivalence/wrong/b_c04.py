import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    visits, reward = [0] * n_states, [0.0] * n_states
    P = np.zeros((n_states, n_states))
    for episode in episodes:
        for s, r, ns, term in episode:
            visits[s] += 1
            reward[s] = r
            if not term:
                P[s, ns] += 1
    for s in range(n_states):
        if visits[s]:
            P[s] /= visits[s]
    return np.linalg.solve(np.eye(n_states) - gamma * P, reward)
