import numpy as np
def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    next_action=next_action or action
    nxt = 0.0 if terminated else Q[next_state, next_action]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
