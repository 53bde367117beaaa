import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        Q[next_state, :] = 0
    Q[state, action] += alpha * (reward + gamma * np.max(Q[next_state, :]) - Q[state, action])
    return Q
