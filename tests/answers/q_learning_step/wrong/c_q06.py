import numpy as np


def q_learning_step(Q, s, a, r, s2, done, alpha, gamma):
    v_now, v_next = np.max(Q[s]), np.max(Q[s2])
    if done:
        v_next = 0
    Q[s, a] += alpha * (r + gamma * v_next - v_now)
    return Q
