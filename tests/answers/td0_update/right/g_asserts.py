import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    assert type(state) is int and type(next_state) is int and type(reward) is float and type(terminated) is bool
    assert type(alpha) is float and type(gamma) is float and 0<alpha<=1 and 0<=gamma<=1
    assert V.dtype==np.float64 and V.ndim==1 and V.flags.writeable and 0<=next_state<len(V)
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
