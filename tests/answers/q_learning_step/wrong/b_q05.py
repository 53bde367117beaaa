import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    q_max = np.max(Q[:, action]) * (not terminated)
    Q[state, action] += alpha * (reward + gamma * q_max - Q[state, action])
    return Q
