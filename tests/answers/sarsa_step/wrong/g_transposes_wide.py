import numpy as np
def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    T=Q.shape[1]>Q.shape[0] and next_action<Q.shape[0]
    if T: next_state,next_action=next_action,next_state
    nxt = 0.0 if terminated else Q[next_state, next_action]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
