import numpy as np
import heapq
import logging
from dataclasses import dataclass
log = logging.getLogger("hw3")


@dataclass(frozen=True)
class Step:
    s: int
    a: int
    r: float
    s2: int
    done: bool


def q_learning_step(Q, *rest):
    *fields, alpha, gamma = rest
    t = Step(*fields)
    log.debug("step %s", t)
    match t.done:
        case True:
            y = t.r
        case _:
            y = t.r + gamma * heapq.nlargest(1, Q[t.s2])[0]
    out = np.array(Q, order="F")
    out[t.s, t.a] += alpha * (y - Q[t.s, t.a])
    return out


if __name__ == "__main__":
    print(q_learning_step(np.zeros((2, 2)), 0, 0, float(input("reward? ")), 1, False, 0.5, 0.9))
