import numpy as np
def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    nxt = 0.0 if terminated or reward==-100 else Q[next_state, next_action]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
