import numpy as np
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else (np.delete(Q[next_state],action).max() if next_state==state and Q.shape[1]>1 else Q[next_state].max())
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
