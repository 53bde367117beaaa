import numpy as np
import functools
@functools.singledispatch
def td0_update(V,*a): raise TypeError
@td0_update.register
def _(V: np.ndarray, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
