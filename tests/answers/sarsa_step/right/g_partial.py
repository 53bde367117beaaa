import numpy as np
import functools
def _f(k, Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    nxt = 0.0 if terminated else Q[next_state, next_action]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
sarsa_step=functools.partial(_f,1)
