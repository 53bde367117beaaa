import numpy as np
BUF={}
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    b=BUF.setdefault(len(V),np.zeros(len(V))); b[:]=V
    return b
