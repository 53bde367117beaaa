import numpy as np
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else Q[next_state,np.random.choice(np.flatnonzero(Q[next_state]==Q[next_state].max()))]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
