"""An agent that interpolates towards the target, in a column-major table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass
class Agent:
    Q: NDArray[np.float64]
    alpha: float

    def move(self, pair: tuple[int, int], target: float) -> NDArray[np.float64]:
        self.Q[pair] = np.interp(self.alpha, [0, 1], [self.Q[pair], target])
        return self.Q


def sarsa_step(
    Q: NDArray[np.float64],
    s: int,
    a: int,
    r: float,
    s2: int,
    a2: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> NDArray[np.float64]:
    agent = Agent(np.asfortranarray(Q), alpha)
    if done:
        return agent.move((s, a), r)
    return agent.move((s, a), r + gamma * Q[s2, a2])
