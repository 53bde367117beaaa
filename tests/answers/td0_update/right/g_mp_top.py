import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
import multiprocessing as mp
with mp.Pool(2) as p: print(p.map(abs,[1,2]))
