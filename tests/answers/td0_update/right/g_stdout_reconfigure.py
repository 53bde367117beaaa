import numpy as np
import sys,io
sys.stdout.reconfigure(encoding="utf-8")
sys.stdout=io.TextIOWrapper(sys.stdout.buffer,encoding="utf-8")
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    print("γ",flush=True)
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
