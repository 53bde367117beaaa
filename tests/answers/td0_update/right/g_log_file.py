import numpy as np
import logging
logging.basicConfig(filename="td.log",level=logging.DEBUG)
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    logging.debug("V %s", V)
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
