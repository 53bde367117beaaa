import numpy as np
from concurrent.futures import ThreadPoolExecutor
def _f(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    nxt = 0.0 if terminated else Q[next_state, next_action]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
def sarsa_step(*a):
    with ThreadPoolExecutor(4) as p: return p.submit(_f,*a).result()
