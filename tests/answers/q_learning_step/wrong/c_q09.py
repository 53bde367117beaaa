import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    old_value = Q[state, action]
    next_max = 0 if terminated else np.max(Q[next_state])
    new_value = old_value + alpha * (reward + gamma * next_max - old_value)
    return new_value
