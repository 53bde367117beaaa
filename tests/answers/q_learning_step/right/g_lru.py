import numpy as np
from functools import lru_cache
@lru_cache(None)
def best(r): return max(r)
def q_learning_step(Q, state, action, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else best(tuple(Q[next_state]))
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
