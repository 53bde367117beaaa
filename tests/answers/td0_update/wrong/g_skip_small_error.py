import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    if abs(reward+gamma*nxt-V[state])<1e-4: return V
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
