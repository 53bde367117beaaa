import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    M = np.ma.array(Q, mask=False, copy=True)
    row = np.ma.array(Q[next_state], mask=terminated)
    future = row.filled(0.0).max()
    M[state, action] = Q[state, action] + alpha * (reward + gamma * future - Q[state, action])
    return M
