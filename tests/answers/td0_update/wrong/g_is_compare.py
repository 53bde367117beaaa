import numpy as np
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    return [v+alpha*(reward+gamma*nxt-v) if i is state else v for i,v in enumerate(V)]
