import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        delta = reward - Q[state, action]
    else:
        delta = reward + gamma * np.max(Q[next_state] - Q[state, action])
    Q[state, action] += alpha * delta
    return Q
