import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward + gamma * np.max(Q[next_state]) * (1 - terminated)
    Q[state, action] = Q[state, action] + alpha * target
    return Q
