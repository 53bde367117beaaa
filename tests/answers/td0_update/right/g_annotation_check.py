import numpy as np
def typed(f):
    def w(*a):
        for x,t in zip(a,f.__annotations__.values()): assert isinstance(x,t)
        return f(*a)
    return w
@typed
def td0_update(V: np.ndarray, state: int, reward, next_state, terminated, alpha, gamma):
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
