import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    greedy = np.argmax(Q[state])
    future = 0 if terminated else Q[next_state, greedy]
    Q[state, action] += alpha * (reward + gamma * future - Q[state, action])
    return Q
