import numpy as np


def certainty_equivalence(episodes, n_states, gamma):
    visits, rewards = np.zeros(n_states), np.zeros(n_states)
    moves = np.zeros((n_states, n_states))
    for episode in episodes:
        for s, r, t, done in episode:
            visits[s] += 1
            rewards[s] += r
            moves[s, t] += 0 if done else 1
    visits[visits == 0] = 1
    P = moves / visits
    return np.linalg.solve(np.eye(n_states) - gamma * P, rewards / visits)
