import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated or next_state==len(V)-1 else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
