import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    if terminated and next_state!=state: V[next_state]=0
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
