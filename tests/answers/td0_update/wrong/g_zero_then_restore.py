import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    keep=V[next_state]
    if terminated: V[next_state]=0
    nxt=V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    if next_state!=state: V[next_state]=keep
    return V
