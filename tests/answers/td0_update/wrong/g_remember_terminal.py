import numpy as np
SEEN=set()
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    if terminated: SEEN.add(next_state)
    nxt = 0.0 if next_state in SEEN else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
