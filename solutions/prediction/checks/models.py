"""Small MDPs and policies, and settings that keep clear of `tol`."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call
from autograder.rl.prediction_tasks import Model

from ...common.numbers import STYLES, Table, numbers, styles
from ..mistakes.policy_evaluation import IN_PLACE, model

TINY = 1e-9


class Problem(NamedTuple):
    model: Model
    policy: Table

    @property
    def outcomes(self) -> list[tuple[float, int, float, bool]]:
        return [outcome for actions in self.model for each in actions for outcome in each]


Draft = Callable[[Generator], Problem]


def chances(rng: Generator, count: int) -> list[float]:
    """Positive twentieths that sum to 1."""
    cuts = np.sort(rng.choice(np.arange(1, 20), count - 1, replace=False))
    return [int(gap) / 20 for gap in np.diff([0, *cuts, 20])]


def random_policy(rng: Generator, n_states: int, n_actions: int) -> Table:
    return np.array([chances(rng, n_actions) for _ in range(n_states)])


def random_problem(
    rng: Generator, shape: tuple[int, int, int], style: str, ending: float
) -> Problem:
    """`shape` counts states, actions and outcomes; `ending` is the share of terminal outcomes."""
    n_states, n_actions, n_outcomes = shape

    def outcomes() -> list[tuple[float, int, float, bool]]:
        rewards = numbers(style, rng, n_outcomes).tolist()
        return [
            (chance, int(rng.integers(n_states)), reward, bool(rng.random() < ending))
            for chance, reward in zip(chances(rng, n_outcomes), rewards, strict=True)
        ]

    mdp = [[outcomes() for _ in range(n_actions)] for _ in range(n_states)]
    return Problem(mdp, random_policy(rng, n_states, n_actions))


@st.composite
def problems(draw: st.DrawFn, actions: int = 2, outcomes: int = 2, ending: float = 0.0) -> Draft:
    shape, style = (draw(st.integers(2, 4)), actions, outcomes), draw(styles)
    return lambda rng: random_problem(rng, shape, style, ending)


def corner_problems(rng: Generator) -> Iterator[Problem]:
    shapes = [
        (1, 1, 1),
        (1, 3, 3),
        (2, 2, 4),
        (3, 3, 1),
        (4, 1, 2),
        (2, 4, 1),
        (13, 1, 2),
        (3, 2, 2),
    ]
    for shape, style in zip(shapes, itertools.cycle(STYLES)):
        yield random_problem(rng, shape, style, ending=0.3)
    size = float(rng.integers(2, 50))
    # Chances of 0, and the same outcome listed twice, as in Gymnasium's FrozenLake.
    slip = (0.25, 0, size, False)
    back, never = [(1.0, 0, -1.5, False)], (0.0, 1, 7.0, False)
    mdp = [[[never, slip, slip, (0.5, 1, 2.0, False)], back], [back, [(1.0, 1, 3.0, True)]]]
    yield Problem(mdp, np.array([[1.0, 0.0], [0.0, 1.0]]))
    # Rewards that cancel, and a state that pays nothing but leads to one that does.
    gamble = [(0.5, 1, size, False), (0.5, 2, -size, False)]
    yield Problem([[gamble], [[(1.0, 2, 0.0, False)]], [[(1.0, 0, 4.0, True)]]], np.ones((3, 1)))
    # Rare outcomes and rare actions, whose rewards are large enough to matter.
    for rare in (5e-4, 5e-8):
        windfall, usual = (rare, 0, 9000.0, True), (1 - rare, 0, size / 100, False)
        yield Problem([[[usual, windfall]]], np.ones((1, 1)))
        actions = [[(1.0, *outcome[1:])] for outcome in (usual, windfall)]
        yield Problem([actions], np.array([[1 - rare, rare]]))


def round_problems() -> Iterator[Problem]:
    """Small problems in round numbers, from which each slip's counterexample is picked."""
    for first, second in ((1.0, 2.0), (-4.0, -1.0)):
        go, stay, stop = (1, first, False), (0, first, False), (0, second, True)
        yield Problem([[[(1.0, *stay)]]], np.ones((1, 1)))
        yield Problem([[[(1.0, *stop)]]], np.ones((1, 1)))
        yield Problem([[[(1.0, *go)]], [[(1.0, *stop)]]], np.ones((2, 1)))
        yield Problem([[[(0.25, *stop), (0.75, *stay)]]], np.ones((1, 1)))
        yield Problem([[[(1.0, *stop)], [(1.0, *stay)]]], np.array([[0.25, 0.75]]))
        yield Problem([[[(1.0, *stay)]], [[(1.0, 1, second, False)]]], np.ones((2, 1)))
        linger = (0, second, False)
        yield Problem([[[(0.25, *linger), (0.75, *stay)]]], np.ones((1, 1)))
        yield Problem([[[(1.0, *linger)], [(1.0, *stay)]]], np.array([[0.25, 0.75]]))


def is_clear(problem: Problem, gamma: float, tol: float, limit: int) -> bool:
    """Whether a slightly different `tol` would end either kind of sweep at the same point."""
    (mdp, policy), nearby = problem, (0.999 * tol, 1.001 * tol)
    return all(
        np.array_equal(*(model(mdp, policy, gamma, near, limit, **kind) for near in nearby))
        for kind in ({}, IN_PLACE)
    )


def evaluating(problem: Problem, gamma: float, tol: float, limit: int, **options: Any) -> Call:
    while not is_clear(problem, gamma, tol, limit):
        tol = float(f"{tol * 1.1:.3g}")
    return Call(*problem, gamma, tol, limit, **options)


def stopped_by_tol(problem: Problem, gamma: float, after: int, **options: Any) -> Call:
    """A `tol` that ends the run after about `after` sweeps, while the values still move."""
    before, then = (model(*problem, gamma, 0.0, count) for count in (after - 1, after))
    tol = max(float(f"{1.04 * np.abs(then - before).max():.3g}"), 1e-7)
    return evaluating(problem, gamma, tol, after + 12, **options)
