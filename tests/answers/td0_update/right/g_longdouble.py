import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    V = V.astype(np.longdouble)
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
