import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    if terminated:
        target = reward
    else:
        target = reward + gamma * np.max(Q[next_state, next_action])
    Q[state, action] += alpha * (target - Q[state, action])
    return Q
