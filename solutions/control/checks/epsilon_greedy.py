from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring import Call, Exercise
from autograder.rl.control_pictures import action_shares
from autograder.rl.drivers import sample
from autograder.rl.explain_choices import explain_epsilon_greedy
from autograder.rl.judge_samples import judge_sample

from ..epsilon_greedy import epsilon_greedy
from ..mistakes.acting import SLIPS, model

exercise = Exercise(
    epsilon_greedy,
    model=model,
    slips=SLIPS,
    idle=[
        lambda q_values, epsilon, rng: 0,
        lambda q_values, epsilon, rng: int(rng.random() * len(q_values)),
    ],
    explain=explain_epsilon_greedy,
)

Draws = tuple[Sequence[float], float, int]
"""(q_values, epsilon, calls)"""

EXPLORING: list[Draws] = [
    # First, so that an epsilon which falls from call to call is seen falling.
    ([3, 1, 4, 8, 5, 2, 6, 7], 1.0, 2000),
    ([1, 2], 1.0, 200),
    ([2, 1, 3], 1.0, 700),
]
GREEDY: list[Draws] = [
    *((q, 0.0, 40) for q in ([1, 2], [2, 1], [1, 3, 2], [5], [0, 1], [0, -1], [-1, 0, 1])),
    *((q, 0.0, 40) for q in ([-2, -1], [-3, -1, -2], [1, -5], [0.25, 0.75, 0.5])),
    *((q, 0.0, 40) for q in ([-9000, -2500.5, -2501], [4200, 7000.5, 7000])),
    ([1.001, 1.002, 1.0], 0.0, 100),
    ([-0.002, -0.001, -0.004], 0.0, 100),
    ([4, 9, 2, 7, 1, 3, 8, 6, 5, 11, 12, 10], 0.0, 2000),
]
TIES: list[Draws] = [
    ([1, 1], 0.0, 150),
    ([1, 2, 2], 0.0, 150),
    ([0, 0, 0, 0], 0.0, 400),
    ([-1, -3, -1, -1], 0.0, 1400),
]
MIXED: list[Draws] = [([1, 4, -2, 2], 0.5, 2000), ([2, 1, 3, 5, 4, 9, 7, 6], 0.04, 1500)]
MIXED_TIES: list[Draws] = [
    ([2, 5, 5, 1, 5, 3, 4, 5], 0.7, 1300),
    ([1, 1, 1, 1], 0.4, 500),
    ([7], 0.5, 40),
]


def as_listed(draws: list[Draws]) -> Iterator[Call]:
    for q_values, epsilon, calls in draws:
        yield _call(np.array(q_values, dtype=float), epsilon, calls, 0)


def shuffled(draws: list[Draws], rng: Generator) -> Iterator[Call]:
    for q_values, epsilon, calls in draws:
        values = rng.permutation(np.array(q_values, dtype=float) * int(rng.integers(1, 4)))
        epsilon = round(epsilon * rng.uniform(0.9, 1.1), 3) if epsilon < 1 else epsilon
        yield _call(values.round(6), epsilon, calls, int(rng.integers(10**9)))


def _call(*args: Any) -> Call:
    return Call(*args, via=sample, judge=judge_sample)


@exercise.check(public=True, weight=0.5)
def exploring() -> Iterator[Call]:
    """With epsilon 1, every action is as likely, the greedy one included."""
    return as_listed(EXPLORING)


@exercise.check(public=True)
def greedy() -> Iterator[Call]:
    """With epsilon 0, the best action always: also among negative, huge or close values."""
    return as_listed(GREEDY)


@exercise.check(public=True)
def ties() -> Iterator[Call]:
    """Tied best actions are equally likely, and calls are independent."""
    return as_listed(TIES)


@exercise.check(public=True, picture=action_shares)
def in_between() -> Iterator[Call]:
    """The chance of exploring is epsilon, whether it is large or small."""
    return as_listed(MIXED)


@exercise.check(public=True, weight=0.5)
def ties_and_exploring() -> Iterator[Call]:
    """Tied best actions share the greedy probability."""
    return as_listed(MIXED_TIES)


@exercise.check(weight=2)
def other_greedy(rng: Generator) -> Iterator[Call]:
    """The best action, among other values."""
    return shuffled(GREEDY, rng)


@exercise.check(weight=2)
def other_ties(rng: Generator) -> Iterator[Call]:
    """Ties, in other places."""
    return shuffled(TIES + MIXED_TIES, rng)


@exercise.check(weight=2)
def other_epsilons(rng: Generator) -> Iterator[Call]:
    """Exploring, with other values and other epsilons."""
    return shuffled(EXPLORING[:1] + MIXED, rng)
