import itertools
from collections.abc import Iterator
from typing import Any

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
from ...common.numbers import fractions, gammas
from ..batch_td import batch_td
from ..certainty_equivalence import certainty_equivalence
from ..mistakes.batch_td import SKIPS_LAST_SWEEP, SLIPS, model
from .sweeps import is_clear, stable_alpha, stopped_by_tol, sweeping, sweeps_made

TINY = 1e-9
few_sweeps = st.integers(2, 5)


def _meets_tol(*args: Any) -> bool:
    return bool(sweeps_made(Batch(*args[:2]), *args[2:])[-1] < args[4])


exercise = Exercise(
    batch_td,
    model=model,
    slips=SLIPS,
    variants=[SKIPS_LAST_SWEEP],
    features={
        "tol ends the run": _meets_tol,
        "max_sweeps ends the run": lambda *args: not _meets_tol(*args),
        "max_sweeps is above 1": lambda *args: args[5] > 1,
        "max_sweeps is 1": lambda *args: args[5] == 1,
        "gamma is below 1": lambda *args: args[3] < 1,
        "gamma is 1": lambda *args: args[3] == 1,
        "gamma is 0": lambda *args: args[3] == 0,
        **BATCH_FEATURES,
    },
)

EXAMPLE = Batch([episode([0, 1, 0, 2], [1.3, -0.4, 2.1]), episode([1, 1, 0], [-3.2, 0.6])], 3)


@exercise.check(public=True)
def first_sweeps() -> Iterator[Call]:
    """Each sweep sums the increments against the V that it began with."""
    batch = EXAMPLE.ending_in(2)
    return (sweeping(batch, 0.2, 1.0, TINY, limit) for limit in (1, 2, 3))


@exercise.check(public=True)
def stopping() -> Iterator[Call]:
    """Sweeps stop once the largest absolute change is below tol."""
    falling = Batch([episode([0, 1, 2], [-1.5, -2.4]), episode([1, 2], [0.7])], 3)
    yield sweeping(falling, 0.3, 1.0, 0.25, 30)
    yield sweeping(Batch([episode([1, 0, 2], [-3000, 1200])], 3), 0.3, 0.7, 300.0, 30)
    yield sweeping(EXAMPLE, 0.2, 0.8, 0.07, 30)
    # Several changes of one size, and changes that are small beside the values.
    alike = Batch([episode([state, 4], [2.0]) for state in range(4)], 5)
    yield sweeping(alike, 0.5, 1.0, 0.3, 30, slow=True)
    yield sweeping(Batch([episode([0, 1], [4000.0])], 2), 0.25, 1.0, 1e-4, 99, slow=True)


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    settings = [(0.5, 1.0, 0.01, 1), (0.5, 1.0, 0.01, 2), (0.5, 0.5, 0.01, 2), (0.1, 0.5, 0.01, 2)]
    settings += [(0.5, 1.0, 0.3, 9), (0.5, 0.0, 0.01, 2)]
    return exercise.witnesses(
        (*batch, *setting)
        for batch, setting in itertools.product(round_batches(), settings)
        if setting[0] * max(batch.visits.values()) <= 1 and is_clear(batch, *setting)
    )


def corner_calls(rng: Generator) -> Iterator[Call]:
    discounts = itertools.cycle([0.9, 1.0, 0.5, 0.0, 0.999])
    for index, (batch, gamma) in enumerate(zip(corner_batches(rng), discounts, strict=False)):
        if index % 2:
            yield stopped_by_tol(batch, stable_alpha(batch, 0.4), gamma, 5, slow=True)
        else:
            yield sweeping(batch, stable_alpha(batch), gamma, TINY, 3, slow=True)
    chain = along([[0, 1, 2, 3]], 4, "ordinary", rng)
    yield sweeping(chain, 1.0, 0.9, TINY, 50, slow=True)
    yield sweeping(chain, 0.5, 0.9, 100.0, 50, slow=True)
    # Stable, but overshooting: the changes alternate in sign.
    yield stopped_by_tol(along([[0, 1], [0, 1]], 2, "negative", rng), 0.8, 1.0, 4, slow=True)
    # Stable, though the largest change grows for a sweep.
    yield sweeping(Batch([episode([0, 1, 0, 0], [1, 1, -1])], 2), 0.75, 1.0, 1e-3, 40, slow=True)
    # Changes that are small beside the values, or beside any threshold of the student's own.
    yield sweeping(along([[0, 0]], 1, "negative thousands", rng), 0.25, 1.0, 1e-4, 99, slow=True)
    yield sweeping(along([[0, 0]], 1, "tiny", rng), 0.08, 1.0, 1e-7, 99, slow=True)


@exercise.check(public=True)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: self-loops, repeats, endings in visited states, thousands, extreme settings."""
    yield from corner_calls(rng)
    for alpha in (0.1, 0.2, 0.3):
        for gamma, limit in ((0.8, 4), (0.4, 4), (0.8, 3)):
            yield sweeping(EXAMPLE, alpha, gamma, TINY, limit, slow=True)
        yield sweeping(EXAMPLE, alpha, 0.8, 5.0, 3, slow=True)


@exercise.check(public=True)
def long_runs(rng: Generator) -> Iterator[Call]:
    """Large batches, and a run of over a thousand sweeps."""
    many_states = along([[290, 4, 270, 290, 299], [270, 4]], 300, "ordinary", rng)
    for batch in (many_states, *large_batches(rng)):
        yield sweeping(batch, stable_alpha(batch), 0.95, TINY, 2, slow=True)
    yield sweeping(Batch([episode([0, 0], [1])], 1), 0.001, 1.0, TINY, 1010, slow=True)


@exercise.check(public=True, picture=ab_values)
def a_and_b() -> Call:
    """The A/B batch (Example 6.4): both states are worth 0.75."""
    return sweeping(Batch(ab_batch(), 3), 0.2, 1.0, 1e-8, 150, gives=[0.75, 0.75, 0], slow=True)


@exercise.check(public=True, picture=walk_estimates)
def walk(rng: Generator) -> Call:
    """The five-state random walk, on 6 recorded episodes."""
    batch = Batch([random_walk().episode(rng) for _ in range(6)], 7)
    return sweeping(batch, stable_alpha(batch), 1.0, 0.004, 40, slow=True)


@exercise.check(batches(), gammas, few_sweeps, cases=4, weight=2)
def order_of_episodes(draft: Draft, gamma: float, limit: int, rng: Generator) -> Same:
    """The order of the episodes does not matter."""
    batch = draft(rng)
    settings = stable_alpha(batch), gamma, TINY, limit
    return Same(sweeping(batch, *settings), sweeping(batch.reordered(), *settings))


@exercise.check(batches(own_exit=True), fractions, few_sweeps, cases=4, weight=2)
def ending_ignores_what_follows(draft: Draft, gamma: float, limit: int, rng: Generator) -> Same:
    """It does not matter which state an episode ends in."""
    batch = draft(rng)
    settings = stable_alpha(batch), gamma, TINY, limit
    return Same(sweeping(batch, *settings), sweeping(batch.ending_in(0), *settings))


@exercise.check(batches(own_exit=True), gammas, few_sweeps, cases=3)
def sums_not_means(draft: Draft, gamma: float, limit: int, rng: Generator) -> Same:
    """Every episode twice, with half the step size, changes nothing."""
    batch = draft(rng)
    alpha, doubled = stable_alpha(batch), batch._replace(episodes=batch.episodes * 2)
    return Same(
        sweeping(batch, alpha, gamma, TINY, limit), sweeping(doubled, alpha / 2, gamma, TINY, limit)
    )


@exercise.check(
    batches(own_exit=True, most_states=2), st.sampled_from([0.5, 0.2, 0.6]), cases=3, weight=2
)
def converges_to_certainty_equivalence(draft: Draft, gamma: float, rng: Generator) -> Call:
    """Run to convergence, batch TD gives the certainty-equivalence values."""
    batch = draft(rng)
    V = certainty_equivalence(*batch, gamma)
    tol = float(f"{1e-8 * max(1.0, abs(V).max()):.1g}")
    return sweeping(batch, stable_alpha(batch, 1.0), gamma, tol, 400, gives=V)


@exercise.check(batches(own_exit=True), few_sweeps, cases=8, weight=2)
def undiscounted(draft: Draft, limit: int, rng: Generator) -> Call:
    """Generated batches without discounting, stopped by max_sweeps."""
    batch = draft(rng)
    return sweeping(batch, stable_alpha(batch), 1.0, TINY, limit)


@exercise.check(batches(own_exit=True), gammas, st.integers(3, 8), cases=8, weight=2)
def stopped_early(draft: Draft, gamma: float, after: int, rng: Generator) -> Call:
    """Generated batches, stopped by tol."""
    batch = draft(rng)
    return stopped_by_tol(batch, stable_alpha(batch, 0.5), gamma, after)


@exercise.check(batches(), gammas, cases=8)
def one_sweep(draft: Draft, gamma: float, rng: Generator) -> Call:
    """From zeros, one sweep gives each state alpha times its total reward."""
    batch = draft(rng)
    alpha = stable_alpha(batch)
    totals = [sum(step[1] for step in batch.steps if step[0] == s) for s in range(batch.n_states)]
    return sweeping(batch, alpha, gamma, TINY, 1, gives=[alpha * total for total in totals])


@exercise.check()
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other numbers."""
    return corner_calls(rng)
