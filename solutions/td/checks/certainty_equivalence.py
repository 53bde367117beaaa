import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Same
from autograder.rl.pictures import ab_values, walk_estimates
from autograder.rl.worlds import ab_batch, random_walk

from ...common.batches import (
    BATCH_FEATURES,
    Batch,
    Draft,
    along,
    batches,
    corner_batches,
    episode,
    large_batches,
    round_batches,
)
from ...common.numbers import fractions, gammas, styles
from ..batch_td import batch_td
from ..certainty_equivalence import certainty_equivalence
from ..mistakes.certainty_equivalence import SLIPS, model
from .sweeps import stable_alpha

# The slowest right answers make 10,000 sweeps, state by state, whatever the batch.
_TO_ITERATE = 3


def steps_to_end(batch: Batch) -> float:
    """On average, from the state where that takes longest: the value of earning 1 a step."""
    counting = [[(at, 1.0, to, end) for at, _, to, end in each] for each in batch.episodes]
    return float(certainty_equivalence(counting, batch.n_states, 1.0).max())


def moderate(batch: Batch) -> Batch:
    """The batch with its values scaled to about 2,000 at most.

    Beyond that, rounding keeps an iteration from ever settling to 1e-12, as many answers ask.
    """
    sizes = [[(at, abs(r), to, end) for at, r, to, end in each] for each in batch.episodes]
    scale = 2000 / max(2000.0, certainty_equivalence(sizes, batch.n_states, 1.0).max())
    if scale == 1:
        return batch
    episodes = [[(s[0], round(s[1] * scale, 1), *s[2:]) for s in each] for each in batch.episodes]
    return batch._replace(episodes=episodes)


def valuing(batch: Batch, gamma: float, **options: Any) -> Call:
    assert steps_to_end(batch) <= 50, "the docstring promises that the model ends sooner"
    return Call(*batch, gamma, **options)


exercise = Exercise(
    certainty_equivalence,
    tolerance=1e-4,
    model=model,
    slips=SLIPS,
    features={
        "gamma is below 1": lambda *args: args[2] < 1,
        "gamma is 1": lambda *args: args[2] == 1,
        "gamma is 0": lambda *args: args[2] == 0,
        "gamma is above 0": lambda *args: args[2] > 0,
        "the model takes over 10 steps to end": lambda *args: steps_to_end(Batch(*args[:2])) > 10,
        **BATCH_FEATURES,
    },
)

EXAMPLE = Batch(
    [episode([0, 1, 0, 1, 2], [1.3, -0.4, 2.1, 0.8]), episode([1, 1, 0, 0], [-3.2, 0.6, 1.7])], 3
)


@exercise.check(public=True)
def frequencies() -> Iterator[Call]:
    """Each outcome of a state counts as often as it happened."""
    chain = Batch(
        [episode([0, 1, 2], [1.5, -2.4]), episode([0, 2], [0.7]), episode([1, 2], [4])], 3
    )
    yield valuing(chain, 1.0)
    yield valuing(EXAMPLE.ending_in(2), 0.8)
    yield valuing(Batch([episode([2, 0, 2, 1], [-1.5, -0.3, -2.2])], 4), 0.9)


@exercise.check(public=True)
def endings() -> Iterator[Call]:
    """After a terminated step, what follows is worth 0, even in a state that has a value."""
    yield valuing(EXAMPLE, 0.8)
    yield from (valuing(EXAMPLE._replace(n_states=2).ending_in(1), gamma) for gamma in (0.6, 0.3))


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    pool = itertools.product(round_batches(), (1.0, 0.5))
    return exercise.witnesses((*batch, gamma) for batch, gamma in pool)


def corner_calls(rng: Generator) -> Iterator[Call]:
    discounts = itertools.cycle([0.9, 1.0, 0.5, 0.0, 0.999])
    for batch, gamma in zip(corner_batches(rng), discounts, strict=False):
        yield valuing(moderate(batch), gamma, slow=True)
    yield valuing(along([[0, 1, 2, 3]], 4, "negative thousands", rng), 1.0, slow=True)


@exercise.check(public=True, patience=_TO_ITERATE)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: self-loops, repeats, unvisited states, thousands, extreme gamma."""
    yield from corner_calls(rng)
    yield from (valuing(EXAMPLE, gamma, slow=True) for gamma in (0.2, 0.5, 0.9))


def slow_to_end(rng: Generator) -> Iterator[Batch]:
    yield along([[0] * 49], 1, "unrounded", rng)
    yield along([[0, 1] * 24 + [2]], 3, "negative", rng)
    # Each of 24 states repeats once, so the linear system's determinant is tiny.
    yield along([[*np.repeat(range(24), 2), 24]], 25, "ordinary", rng)
    yield along([[0] * 41], 1, "tiny", rng)
    yield along([rng.permutation(31).tolist()], 31, "ordinary", rng)


@exercise.check(public=True, patience=_TO_ITERATE)
def long_horizons(rng: Generator) -> Iterator[Call]:
    """Models that take nearly 50 steps to end."""
    return (valuing(batch, 1.0, slow=True) for batch in slow_to_end(rng))


@exercise.check(public=True, patience=_TO_ITERATE)
def large(rng: Generator) -> Iterator[Call]:
    """Many episodes, a rare move that matters, and a long episode."""
    return (valuing(batch, 0.5, slow=True) for batch in large_batches(rng))


@exercise.check(public=True, weight=2, picture=ab_values)
def a_and_b() -> Call:
    """The A/B batch (Example 6.4): both states are worth 0.75."""
    return valuing(Batch(ab_batch(), 3), 1.0, gives=[0.75, 0.75, 0])


@exercise.check(public=True, picture=walk_estimates)
def walk(rng: Generator) -> Call:
    """The five-state random walk, on 10 recorded episodes."""
    return valuing(Batch([random_walk().episode(rng) for _ in range(10)], 7), 1.0, slow=True)


@exercise.check(batches(), gammas, cases=4)
def order_of_episodes(draft: Draft, gamma: float, rng: Generator) -> Same:
    """The order of the episodes does not matter."""
    batch = moderate(draft(rng))
    return Same(valuing(batch, gamma), valuing(batch.reordered(), gamma))


@exercise.check(batches(), gammas, cases=3)
def only_frequencies_matter(draft: Draft, gamma: float, rng: Generator) -> Same:
    """Seeing every episode twice changes nothing."""
    batch = moderate(draft(rng))
    return Same(valuing(batch, gamma), valuing(batch._replace(episodes=batch.episodes * 2), gamma))


@exercise.check(batches(), fractions, cases=4, weight=2)
def ending_ignores_what_follows(draft: Draft, gamma: float, rng: Generator) -> Same:
    """It does not matter which state an episode ends in."""
    batch = moderate(draft(rng))
    return Same(valuing(batch.ending_in(0), gamma), valuing(batch.ending_in(1), gamma))


@exercise.check(batches(own_exit=True), gammas, cases=5)
def unvisited_states(draft: Draft, gamma: float, rng: Generator) -> Call:
    """A state that no step starts from is worth 0."""
    batch = moderate(draft(rng))
    batch = batch._replace(n_states=batch.n_states + 1)
    visited = np.isin(range(batch.n_states), list(batch.visits))
    return valuing(batch, gamma, gives=np.zeros(batch.n_states), ignoring=visited)


@exercise.check(st.integers(1, 6), styles, gammas, cases=6)
def single_path(length: int, style: str, gamma: float, rng: Generator) -> Call:
    """With one episode that visits no state twice, the values are its returns."""
    batch = along([rng.permutation(length + 1).tolist()], length + 1, style, rng)
    returns, following = np.zeros(length + 1), 0.0
    for state, reward, _, _ in reversed(batch.steps):
        returns[state] = following = reward + gamma * following
    return valuing(batch, gamma, gives=returns)


@exercise.check(batches(own_exit=True), cases=8, weight=2)
def undiscounted(draft: Draft, rng: Generator) -> Call:
    """Generated batches without discounting."""
    return valuing(moderate(draft(rng)), 1.0)


@exercise.check(batches(), fractions, cases=8, weight=2)
def limit_of_batch_td(draft: Draft, gamma: float, rng: Generator) -> Call:
    """The values are those to which batch TD converges."""
    batch = moderate(draft(rng))
    return valuing(batch, gamma, gives=batch_td(*batch, stable_alpha(batch), gamma, 1e-8, 10**5))


@exercise.check(patience=_TO_ITERATE)
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other numbers."""
    return corner_calls(rng)
