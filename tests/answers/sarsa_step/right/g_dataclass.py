from __future__ import annotations
import numpy as np
import pickle
from dataclasses import dataclass
from typing import ClassVar
@dataclass(frozen=True,slots=True)
class Step:
    k: ClassVar[int]=1
    s:int
    a:int
def sarsa_step(Q, state, action, reward, next_state, next_action, terminated, alpha, gamma):
    t=Step(state,action); state,action=t.s,t.a
    t=pickle.loads(pickle.dumps(t))
    nxt = 0.0 if terminated else Q[next_state, next_action]
    Q[state, action] += alpha * (reward + gamma * nxt - Q[state, action])
    return Q
