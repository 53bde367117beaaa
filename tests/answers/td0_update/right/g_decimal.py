import numpy as np
from decimal import Decimal as D
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    V=[D(x) for x in V]
    V[state]+=D(alpha)*(D(reward)+(0 if terminated else D(gamma)*V[next_state])-V[state])
    return V
