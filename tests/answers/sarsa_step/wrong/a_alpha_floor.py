import numpy as np


MIN_ALPHA = 0.01


def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    rate = float(np.clip(alpha, MIN_ALPHA, 1.0))
    tail = 0.0 if terminated else Q[next_state, next_action]
    Q[state, action] += rate * (reward + gamma * tail - Q[state, action])
    return Q
