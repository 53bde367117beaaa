import numpy as np


def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    target = 0 if terminated else reward + gamma * Q[next_state, next_action]
    out = np.array(Q, dtype=float)
    out[state, action] += alpha * (target - Q[state, action])
    return out
