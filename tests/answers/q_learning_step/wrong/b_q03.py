import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    a_star = int(np.argmax(Q[next_state]))
    error = reward + gamma * Q[next_state, a_star] - Q[state, action]
    Q[state, action] += alpha * error
    return Q
