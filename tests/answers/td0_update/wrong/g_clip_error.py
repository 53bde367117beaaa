import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * np.clip(reward + gamma * nxt - V[state],-9000,9000)
    return V
