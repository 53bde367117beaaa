"""Long runs of a learning loop, for experiments."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..runtime.judge import Table
from .env import AGENT, Step, Task
from .worlds import World


def learn_on(
    world: World,
    learn: Callable[..., Any],
    episodes: int,
    epsilon: float | Sequence[float],
    seed: int,
    gamma: float = 1.0,
    limit: int = 20_000,
    starts: Sequence[int] = (),
) -> tuple[Table, list[Step]]:
    """The table and the steps of one run with alpha 0.5.

    Given an epsilon for each episode, the loop gets a scalar array that changes in place.
    """
    env = Task(world, [limit], starts, truncates=True).env(episodes, seed)
    passed: Any = epsilon
    if isinstance(epsilon, Sequence):
        passed = np.array(epsilon[0])
        env.on_reset = lambda episode: passed.fill(epsilon[min(episode, episodes - 1)])
    Q = learn(env, episodes, 0.5, gamma, passed, np.random.default_rng([seed, AGENT]))
    return np.asarray(Q, dtype=float), env.steps


def episode_totals(steps: Sequence[Step]) -> Table:
    so_far = np.cumsum([step[2] for step in steps])
    return np.diff(so_far[[step[4] or step[5] for step in steps]], prepend=0.0)


def greedy_path(world: World, Q: Any) -> list[int]:
    """In a world without luck: the states up to the end, or up to the first that comes twice."""
    path, ended = [world.start], False
    while not ended and path[-1] not in path[:-1]:
        (outcome,) = world.outcomes[path[-1]][int(np.argmax(Q[path[-1]]))]
        path.append(outcome.next_state)
        ended = outcome.terminated
    return path
