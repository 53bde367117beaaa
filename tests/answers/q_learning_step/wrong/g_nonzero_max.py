import numpy as np
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else max([x for x in Q[next_state] if x],default=0)
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
