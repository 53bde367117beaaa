import numpy as np
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else (0 if Q.shape[1]>1 and np.ptp(Q[next_state])==0 else Q[next_state].max())
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
