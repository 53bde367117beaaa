"""A table and one episode to learn from: the cases of five exercises."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.rl.worlds import Episode

from ...common.batches import episode
from ...common.numbers import STYLES, Table, alphas, gammas, numbers, styles
from .features import GAMMA_FEATURES, Features, about


class Lesson(NamedTuple):
    V: Table
    episode: Episode
    alpha: float
    gamma: float

    @property
    def visited(self) -> list[int]:
        return [step[0] for step in self.episode]

    @property
    def last(self) -> int:
        """Where the last step leads."""
        return self.episode[-1][2]

    def ending_in(self, state: int) -> "Lesson":
        return self._replace(episode=[*self.episode[:-1], (*self.episode[-1][:2], state, True)])


Draft = Callable[[Generator], Lesson]
"""A lesson whose shape Hypothesis has chosen, waiting for its numbers."""


def lesson(V: list[float], path: list[int], rewards: list[float], *settings: float) -> Lesson:
    return Lesson(np.array(V, dtype=float), episode(path, rewards), *settings)


def along(path: list[int], style: str, alpha: float, gamma: float, rng: Generator) -> Lesson:
    V, rewards = numbers(style, rng, max(path) + 1), numbers(style, rng, len(path))
    return Lesson(V, episode(path, rewards.tolist()), alpha, gamma)


@st.composite
def lessons(
    draw: st.DrawFn,
    revisits: bool = False,
    gamma: st.SearchStrategy[float] = gammas,
    longest: int = 6,
) -> Draft:
    """The episode ends in a state of its own, whose entry is 0, as in the textbook."""
    n_states, style = draw(st.integers(min(2, longest), longest)), draw(styles)
    settings = draw(alphas), draw(gamma)

    def fill(rng: Generator) -> Lesson:
        path = rng.permutation(n_states).tolist()
        if revisits:
            path += rng.integers(n_states, size=rng.integers(1, 5)).tolist()
        made = along([*path, n_states], style, *settings, rng)
        made.V[made.last] = 0.0
        return made

    return fill


EXAMPLE = lesson([1.7, -2.3, 0.9, 4.1], [0, 1, 0, 2, 1, 3], [1.3, -0.4, 2.1, 0.8, -3.2], 0.3, 0.8)


def corner_lessons(rng: Generator) -> Iterator[Lesson]:
    paths = [
        [0, 0],
        [0, 0, 0, 0, 0],
        [2, 1, 0, 3],
        [0, 1, 0, 1, 1, 2, 0],
        [3, 1, 3, 0, 3, 5],
        [1, 2, 2, 0, 1, 0],
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 0],
        # Indices that run together when written side by side, or sort wrongly as text.
        [1, 11, 1, 12, 2, 10, 11, 0],
    ]
    settings = [(0.3, 0.9), (1.0, 0.5), (0.7, 0.0), (0.003, 0.999), (0.45, 1.0)]
    for path, style, setting in zip(paths * 2, itertools.cycle(STYLES), itertools.cycle(settings)):
        yield along(path, style, *setting, rng)
    size = float(rng.integers(2, 50))
    # Returns, targets, errors and values of exactly 0; rewards that come only at the end.
    yield lesson([3.5, 1.25, 0], [0, 1, 2], [size, -size], 0.5, 1.0)
    yield lesson([3.5, 1.25, -2, 0], [0, 1, 2, 3], [1.5, size, -size], 0.5, 1.0)
    yield lesson([size, -1.5, 2], [0, 1, 0, 2], [0, 0, 0], 0.25, 0.5)
    yield lesson([0, 0, 0, 0, 0], [0, 1, 2, 1, 3, 4], [0, 0, 0, 0, -size], 0.25, 0.5)
    yield lesson([2, 1, 2, 5, 0], [0, 1, 2, 3, 4], [4, 0, 1, size], 0.5, 0.5)
    # The very same step twice.
    yield lesson([0.5, -1.5, 3], [0, 1, 0, 1, 2], [size, 2, size, -1], 0.4, 0.9)
    # A large reward beyond any horizon that looks safe to cut at.
    yield lesson([0] * 17, list(range(17)), [0.25] * 15 + [90 * size], 1.0, 0.5)


def long_lessons(rng: Generator) -> Iterator[Lesson]:
    """More steps than a hidden cap allows, and powers of gamma that underflow."""
    # State 6 is seen only at the start and 7 only at the end, so that neither can be forgotten.
    middle = rng.integers(6, size=1100).tolist()
    yield along([6, *middle, 7, 0], "ordinary", 0.002, 1.0, rng)
    yield along([6, *middle[:340], 7, 0], "negative", 0.01, 0.1, rng)


def round_lessons() -> Iterator[Lesson]:
    """Small lessons in round numbers, from which each slip's counterexample is picked."""
    paths = [[0, 1], [0, 1, 2], [0, 1, 0], [0, 0, 1], [0, 1, 2, 3], [0, 1, 0, 2]]
    settings = [(0.5, 1.0), (0.5, 0.5), (0.25, 0.5), (0.25, 0.75), (0.5, 0.0)]
    tables = [[0.0] * 4, [2.0, 4.0, 8.0, 1.0]]
    for path, setting, V, rewards in itertools.product(
        paths, settings, tables, ([1.0, 2.0, 4.0], [0.0, -2.0, 1.0])
    ):
        yield lesson(V[: max(path) + 1], path, rewards, *setting)


_FEATURES: dict[str, Callable[[Lesson], Any]] = {
    "there are several steps": lambda x: len(x.episode) > 1,
    "there are over two steps": lambda x: len(x.episode) > 2,
    "there are over 10 steps": lambda x: len(x.episode) > 10,
    "there are over 100 steps": lambda x: len(x.episode) > 100,
    "a state is visited more than once": lambda x: len(set(x.visited)) < len(x.visited),
    "a step stays in its state": lambda x: any(step[0] == step[2] for step in x.episode),
    "the last step leads to a state that was visited": lambda x: x.last in x.visited,
    "V is not 0 where the last step leads": lambda x: x.V[x.last] != 0,
    "some state is never visited": lambda x: len(set(x.visited)) < len(x.V),
    "there are over 10 states": lambda x: len(x.V) > 10,
    "V is not all zeros": lambda x: x.V.any(),
    "a value is 0": lambda x: not x.V[x.visited].all(),
    "a reward is negative": lambda x: any(step[1] < 0 for step in x.episode),
    "a reward is 0": lambda x: any(step[1] == 0 for step in x.episode),
    "a reward has a fraction": lambda x: any(step[1] % 1 for step in x.episode),
    "a reward is beyond ±100": lambda x: any(abs(step[1]) > 100 for step in x.episode),
    **about(lambda x: x.gamma, GAMMA_FEATURES),
    "alpha is below 1": lambda x: x.alpha < 1,
}


def lesson_features(read: Callable[..., Lesson] = lambda *args: Lesson(*args[:4])) -> Features:
    """`read` finds the lesson in an exercise's arguments."""
    return about(read, _FEATURES)
