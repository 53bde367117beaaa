import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    action = np.argmax(Q[next_state])
    target = reward if terminated else reward + gamma * Q[next_state, action]
    Q[state, action] += alpha * (target - Q[state, action])
    return Q
