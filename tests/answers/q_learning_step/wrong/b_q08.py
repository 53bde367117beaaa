import numpy as np


def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    target = reward + gamma * (0 if terminated else np.amax(Q[next_state]))
    Q[state, action] += alpha * (target - Q[state, action])
    print(Q)
