"""Batches of episodes, for every exercise that learns from one."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.rl.worlds import Episode

from .numbers import STYLES, numbers, styles


class Batch(NamedTuple):
    episodes: list[Episode]
    n_states: int

    @property
    def steps(self) -> Episode:
        return [step for episode in self.episodes for step in episode]

    @property
    def visits(self) -> Counter[int]:
        return Counter(step[0] for step in self.steps)

    def reordered(self) -> "Batch":
        return self._replace(episodes=self.episodes[::-1])

    def ending_in(self, state: int) -> "Batch":
        episodes = [[*each[:-1], (*each[-1][:2], state, True)] for each in self.episodes]
        return self._replace(episodes=episodes)


Draft = Callable[[Generator], Batch]
"""A batch whose shape Hypothesis has chosen, waiting for its numbers."""


def episode(path: Sequence[int], rewards: Sequence[float]) -> Episode:
    """`path` holds every state, down to the one that the last step leads to."""
    last = len(path) - 2
    return [(int(path[t]), float(rewards[t]), int(path[t + 1]), t == last) for t in range(last + 1)]


def along(paths: Sequence[Sequence[int]], n_states: int, style: str, rng: Generator) -> Batch:
    return Batch([episode(p, numbers(style, rng, len(p)).tolist()) for p in paths], n_states)


@st.composite
def batches(draw: st.DrawFn, own_exit: bool = False, most_states: int = 4) -> Draft:
    """With `own_exit`, episodes end in a state of their own; otherwise every state is visited."""
    n_states, style = draw(st.integers(2, most_states)), draw(styles)
    lengths = draw(st.lists(st.integers(1, 4), min_size=1, max_size=2))

    def fill(rng: Generator) -> Batch:
        paths = [rng.integers(n_states, size=length).tolist() for length in lengths]
        paths.insert(rng.integers(len(paths) + 1), rng.permutation(n_states).tolist())
        ends = [n_states if own_exit else int(rng.integers(n_states)) for _ in paths]
        return along(
            [[*p, end] for p, end in zip(paths, ends, strict=True)], n_states + own_exit, style, rng
        )

    return fill


def corner_batches(rng: Generator) -> Iterator[Batch]:
    shapes: list[tuple[list[list[int]], int]] = [
        ([[0, 0]], 1),
        ([[0, 0, 0, 0], [0, 0]], 1),
        ([[0, 1, 0, 1, 2], [1, 1, 0]], 3),
        ([[2, 1, 0, 3], [0, 2, 1], [1, 3]], 4),
        ([[3, 1, 3, 0], [1, 5]], 7),
        ([[0, 1, 2], [0, 1, 2], [0, 2], [1, 0, 1]], 3),
        ([[1, 0, 1, 0, 0], [0, 1]], 2),
        ([[0, 1, 2, 3, 4, 5, 0]], 6),
        ([[1, 2, 0], [2, 2, 2, 0], [2, 1, 0]], 3),
    ]
    for (paths, n_states), style in zip(shapes * 2, itertools.cycle(STYLES)):
        yield along(paths, n_states, style, rng)
    twice = along([[0, 1, 2], [1, 0, 1]], 3, "ordinary", rng)
    yield twice._replace(episodes=[*twice.episodes, twice.episodes[0]])
    # Rewards that cancel, and rewards that come only at the end.
    size = float(rng.integers(2, 50))
    yield Batch([episode([0, 1, 2], [size, -size])], 3)
    yield Batch([episode([0, 1, 2, 3], [0, 0, -size]), episode([1, 3], [0])], 4)
    yield Batch([episode([0, 1, 0], [0, 0])], 2)
    yield Batch([episode([0, 1, 2], [size, 3]), episode([0, 1, 2], [-size, 4])], 3)
    # Indices that run together when written side by side.
    yield along([[1, 11, 1, 12], [11, 1, 10, 0]], 13, "ordinary", rng)


def large_batches(rng: Generator) -> Iterator[Batch]:
    """More episodes, steps and visits than a hidden cap or a small integer type allows."""
    # One move in 270 leads to the state that holds nearly all the value.
    common = along([[0, 1]] * 270, 2, "unrounded", rng)
    yield common._replace(episodes=[*common.episodes, episode([0, 1, 0], [0, 900])])
    yield along(
        [[*rng.integers(3, size=300), 3], *[[0, 3], [1, 3], [2, 3]] * 3], 4, "negative", rng
    )


def round_batches() -> Iterator[Batch]:
    """Small batches in round numbers, from which each slip's counterexample is picked."""
    shapes: list[tuple[list[list[int]], int]] = [
        ([[0, 1]], 2),
        ([[0, 0]], 1),
        ([[0, 1, 2]], 3),
        ([[1, 0, 2]], 3),
        ([[0, 1, 0]], 2),
        ([[0, 0, 1]], 2),
        ([[0, 1], [0, 1]], 2),
        ([[0, 1, 2], [1, 2]], 3),
        ([[0, 0, 0, 1]], 2),
    ]
    for paths, n_states in shapes:
        count = sum(len(path) - 1 for path in paths)
        for rewards in itertools.product((1.0, -2.0), repeat=count):
            left = iter(rewards)
            yield Batch([episode(p, [next(left) for _ in p[1:]]) for p in paths], n_states)


def _of_batch(holds: Callable[[Batch], Any]) -> Callable[..., Any]:
    return lambda episodes, n_states, *_: holds(Batch(episodes, n_states))


_FEATURES: dict[str, Callable[[Batch], Any]] = {
    "there are several episodes": lambda b: len(b.episodes) > 1,
    "there is one episode": lambda b: len(b.episodes) == 1,
    "an episode has several steps": lambda b: max(map(len, b.episodes)) > 1,
    "a state is visited more than once": lambda b: max(b.visits.values()) > 1,
    "a state recurs within an episode": lambda b: any(
        len({step[0] for step in each}) < len(each) for each in b.episodes
    ),
    "the same transition occurs twice": lambda b: len(set(b.steps)) < len(b.steps),
    "a step stays in its state": lambda b: any(s[0] == s[2] and not s[3] for s in b.steps),
    "an episode ends in a state that is also visited": lambda b: any(
        each[-1][2] in b.visits for each in b.episodes
    ),
    "some state is never visited": lambda b: len(b.visits) < b.n_states,
    "the last state is visited": lambda b: b.n_states - 1 in b.visits,
    "there are several states": lambda b: b.n_states > 1,
    "a reward is negative": lambda b: any(step[1] < 0 for step in b.steps),
    "a reward is 0": lambda b: any(step[1] == 0 for step in b.steps),
    "a reward has a fraction": lambda b: any(step[1] % 1 for step in b.steps),
    "a reward is beyond ±100": lambda b: any(abs(step[1]) > 100 for step in b.steps),
    "all rewards are within ±0.001": lambda b: bool(np.all([abs(s[1]) < 1e-3 for s in b.steps])),
    "the batch has over 100 steps": lambda b: len(b.steps) > 100,
}
BATCH_FEATURES = {phrase: _of_batch(holds) for phrase, holds in _FEATURES.items()}
