import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    best = 0 if terminated else np.max(Q[next_state], axis=1)
    Q[state, action] += alpha * (reward + gamma * best - Q[state, action])
    return Q
