import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return np.clip(V,-5000,5000)
