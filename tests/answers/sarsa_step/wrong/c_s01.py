import numpy as np


def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    next_action = np.argmax(Q[next_state])
    td_target = reward + gamma * Q[next_state][next_action] * (not terminated)
    Q[state][action] += alpha * (td_target - Q[state][action])
    return Q
