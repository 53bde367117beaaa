import numpy as np


def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    table = dict(np.ndenumerate(Q))
    following = None if terminated else (next_state, next_action)
    target = reward + gamma * table.get(following, 0)
    table[state, action] -= alpha * (table[state, action] - target)
    return [[table[i, j] for j in range(Q.shape[1])] for i in range(Q.shape[0])]
