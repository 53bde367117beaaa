import itertools
from collections.abc import Iterator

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
    round_batches,
)
from ...common.numbers import fractions, gammas, styles
from ..batch_mc import batch_mc
from ..mistakes.batch_mc import SLIPS, model
from .features import GAMMA_FEATURES, about

exercise = Exercise(
    batch_mc,
    tolerance=1e-4,
    model=model,
    slips=SLIPS,
    features=about(lambda episodes, n_states, gamma: gamma, GAMMA_FEATURES) | BATCH_FEATURES,
)

EXAMPLE = Batch(
    [episode([0, 1, 0, 1, 2], [1.3, -0.4, 2.1, 0.8]), episode([1, 1, 0, 0], [-3.2, 0.6, 1.7])], 3
)


@exercise.check(public=True)
def every_visit() -> Iterator[Call]:
    """Every visit counts equally, and a state that is never visited is worth 0."""
    yield Call(*EXAMPLE, 0.8)
    all_visited = EXAMPLE._replace(n_states=2).ending_in(0)
    yield from (Call(*all_visited, gamma) for gamma in (1.0, 0.8, 0.55, 0.3))


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    pool = itertools.product(round_batches(), (1.0, 0.5))
    return exercise.witnesses((*batch, gamma) for batch, gamma in pool)


def corner_calls(rng: Generator) -> Iterator[Call]:
    discounts = itertools.cycle([0.9, 1.0, 0.5, 0.0, 0.999])
    for batch, gamma in zip(corner_batches(rng), discounts, strict=False):
        yield Call(*batch, gamma, slow=True)
    size = float(rng.integers(2, 50))
    # A return of exactly 0 beside others, the same step twice, and a large distant reward that
    # cancels in every state but the first.
    yield Call([episode([0, 1, 2], [size, -size]), episode([0, 2], [3.5])], 3, 1.0, slow=True)
    yield Call([episode([0, 1, 0, 1, 2], [size, 0, size, -1])], 3, 0.9, slow=True)
    rising = episode(range(17), [0.25] * 15 + [180 * size])
    falling = episode(range(1, 17), [0.25] * 14 + [-180 * size])
    yield Call([rising, falling], 17, 0.5, slow=True)


@exercise.check(public=True)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: self-loops, repeats, rewards that cancel, thousands, extreme gamma."""
    return corner_calls(rng)


@exercise.check(public=True)
def large(rng: Generator) -> Iterator[Call]:
    """An episode of over a thousand steps, and over a thousand episodes."""
    # No state is visited much more than another, so that sweeping would be quick too.
    yield Call(*along([[t % 110 for t in range(1101)]], 110, "ordinary", rng), 1.0, slow=True)
    # Powers of gamma that underflow.
    yield Call(*along([rng.integers(6, size=340).tolist()], 6, "negative", rng), 0.1, slow=True)
    yield Call([*[episode([0, 1], [0.5])] * 1020, episode([0, 1], [-4000])], 2, 1.0, slow=True)


@exercise.check(public=True, weight=2, picture=ab_values)
def a_and_b() -> Call:
    """The A/B batch (Example 6.4): A is worth 0, and B 0.75."""
    return Call(ab_batch(), 3, 1.0, gives=[0, 0.75, 0])


@exercise.check(public=True, picture=walk_estimates)
def walk(rng: Generator) -> Call:
    """The five-state random walk, on 10 recorded episodes."""
    return Call([random_walk().episode(rng) for _ in range(10)], 7, 1.0, slow=True)


@exercise.check(batches(), gammas, cases=4)
def order_of_episodes(draft: Draft, gamma: float, rng: Generator) -> Same:
    """The order of the episodes does not matter."""
    batch = draft(rng)
    return Same(Call(*batch, gamma), Call(*batch.reordered(), gamma))


@exercise.check(batches(), fractions, cases=4)
def ending_ignores_what_follows(draft: Draft, gamma: float, rng: Generator) -> Same:
    """It does not matter which state an episode ends in."""
    batch = draft(rng)
    return Same(Call(*batch.ending_in(0), gamma), Call(*batch.ending_in(1), gamma))


@exercise.check(st.integers(2, 6), styles, fractions, cases=6, weight=2)
def single_path(length: int, style: str, gamma: float, rng: Generator) -> Call:
    """With one episode that visits no state twice, the values are its returns."""
    path = rng.permutation(length).tolist()
    batch = along([[*path, path[0]]], length, style, rng)
    rewards = [step[1] for step in batch.steps]
    returns = np.zeros(length)
    returns[path] = [np.polyval(rewards[t:][::-1], gamma) for t in range(length)]
    return Call(*batch, gamma, gives=returns)


@exercise.check(st.integers(2, 4), st.integers(2, 4), styles, cases=6, weight=2)
def no_revisits(n_states: int, count: int, style: str, rng: Generator) -> Call:
    """Generated batches without discounting, in which no episode visits a state twice."""
    paths = [[*rng.permutation(n_states).tolist(), n_states] for _ in range(count)]
    return Call(*along(paths, n_states + 1, style, rng), 1.0)


@exercise.check(batches(own_exit=True), cases=8, weight=2)
def undiscounted(draft: Draft, rng: Generator) -> Call:
    """Generated batches without discounting."""
    return Call(*draft(rng), 1.0)


@exercise.check(batches(), fractions, cases=8, weight=2)
def discounted(draft: Draft, gamma: float, rng: Generator) -> Call:
    """Generated batches with discounting."""
    return Call(*draft(rng), gamma)


@exercise.check()
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other numbers."""
    return corner_calls(rng)
