import numpy as np
from fractions import Fraction as F
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    V=np.array([F(x) for x in V])
    V[state]+=F(alpha)*(F(reward)+(0 if terminated else F(gamma)*V[next_state])-V[state])
    return V
