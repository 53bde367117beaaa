import numpy as np


def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    if terminated:
        target = reward
    else:
        target = reward + gamma * np.max(Q[next_state])
    Q[state, action] += alpha * (target - Q[state, action])
    return Q
