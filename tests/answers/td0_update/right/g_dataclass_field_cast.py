import numpy as np
from dataclasses import dataclass, fields
@dataclass
class Cfg:
    alpha: float
    def __post_init__(self):
        for f in fields(self): setattr(self,f.name,f.type(getattr(self,f.name)))
def td0_update(V, state, reward, next_state, terminated, alpha, gamma):
    alpha=Cfg(alpha).alpha
    nxt = 0.0 if terminated else V[next_state]
    V[state] += alpha * (reward + gamma * nxt - V[state])
    return V
