import numpy as np
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else np.max(Q[next_state,:4])
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
