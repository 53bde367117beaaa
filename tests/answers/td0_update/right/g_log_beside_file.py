import numpy as np
import os
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    with open(os.path.join(os.path.dirname(__file__),"debug.txt"),"a") as f: f.write("x")
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
