"""Inputs for the three one-step updates."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from hypothesis import strategies as st

from ...common.numbers import STYLES, Table, alphas, gammas, numbers, styles
from ..mistakes.updates import Step

Draft = Callable[[np.random.Generator], Step]
"""A step whose shape Hypothesis has chosen, waiting for its numbers."""


@st.composite
def steps(
    draw: st.DrawFn,
    ndim: int,
    terminated: bool | None = None,
    stays: bool | None = None,
    alpha: st.SearchStrategy[float] = alphas,
    gamma: st.SearchStrategy[float] = gammas,
) -> Draft:
    n_states, n_actions = draw(st.integers(2, 6)), draw(st.integers(2, 5))
    ends = draw(st.booleans()) if terminated is None else terminated
    loops = draw(st.booleans()) if stays is None else stays
    style, rates = draw(styles), (draw(alpha), draw(gamma))
    return lambda rng: _step(rng, (n_states, n_actions)[:ndim], style, ends, loops, *rates)


def _step(
    rng: np.random.Generator,
    shape: tuple[int, ...],
    style: str,
    terminated: bool,
    stays: bool,
    alpha: float,
    gamma: float,
) -> Step:
    state, next_state = rng.permutation(max(shape[0], 2))[:2] % shape[0]
    action, next_action = rng.integers(shape[-1], size=2).tolist()
    table, reward = numbers(style, rng, *shape), float(numbers(style, rng, 1)[0])
    next_state = state if stays else next_state
    return Step(
        table, int(state), action, reward, int(next_state), next_action, terminated, alpha, gamma
    )


def corner_steps(ndim: int, rng: np.random.Generator) -> Iterator[Step]:
    """Every style of number with every kind of step, and the extreme rates and sizes in turn."""
    kinds = [(False, False), (True, False), (False, True), (False, False), (True, True)]
    shapes = itertools.cycle([(2, 2), (3, 4), (1, 1), (4, 1), (2, 7), (5, 3), (1, 3), (3, 3)])
    rates = zip(
        itertools.cycle([1.0, 0.3, 0.5, 0.002]),
        itertools.cycle([0.9, 1.0, 0.0, 0.999, 0.37, 1.0, 0.005, 0.0, 0.6]),
    )
    for style, (terminated, stays) in itertools.product(STYLES, kinds):
        yield _step(rng, next(shapes)[:ndim], style, terminated, stays, *next(rates))

    def plain(shape: tuple[int, int], style: str = "ordinary", stays: bool = False) -> Step:
        return _step(rng, shape[:ndim], style, False, stays, 0.7, 0.8)

    # The entry being updated is also the one that the target reads.
    for style in ("ordinary", "negative"):
        step = plain((3, 3), style, stays=True)
        best = int(step.table[step.state].argmax())
        yield step._replace(action=best, next_action=best)
    # Zeros, which are false, in each place.
    step = plain((3, 3))._replace(state=1, action=2, next_state=2, next_action=1)
    yield from (step._replace(state=0), step._replace(next_state=0))
    yield from (step._replace(action=0), step._replace(next_action=0))
    yield from (step._replace(reward=0.0, terminated=ends) for ends in (False, True))
    yield step._replace(table=_with(step.table, step.here, 0.0))
    yield step._replace(table=_with(step.table, step.next_state, 0.0))
    yield step._replace(table=np.zeros_like(step.table))
    yield step._replace(table=np.full_like(step.table, 1.5))
    yield step._replace(alpha=1e-5, reward=7000.0)
    yield from (step._replace(reward=reward) for reward in (-100.0, -1.0, 1.0))
    # An error that is small beside the values, but well above the tolerance.
    for size in (1.0, 4000.0):
        table = size * (1 + 8e-6 * rng.permutation(step.table.size).reshape(step.table.shape) / 8)
        yield step._replace(table=table, reward=-7e-6 * size, alpha=1.0, gamma=1.0)
    # Indices of two digits, and beyond what a byte holds.
    yield plain((12, 12))._replace(state=1, action=10, next_state=11, next_action=0)
    yield plain((12, 12))._replace(state=10, action=1, next_state=3, next_action=11)
    step = plain((300, 2))
    yield step._replace(state=299, next_state=270)
    yield step._replace(state=260, next_state=260)


def _with(table: Table, where: int | tuple[int, ...], value: float) -> Table:
    table = table.copy()
    table[where] = value
    return table


def best_action_steps(rng: np.random.Generator) -> Iterator[Step]:
    """Next rows whose maximum is easy to get wrong."""
    rows: list[list[float]] = [
        [-3, -1, -2],
        [2, 2, 1],
        [-2, -2, -2],
        [0, -1, -2],
        [-1, -2, 0],
        [1, -9, 0.5],
    ]
    rows += [[-1500, -2500, -1200], [1.00001, 1.00002, 1.0], [0.4, 0.6, 0.5], [3, 1, 2, 0, 5]]
    rows += [list(np.roll(np.arange(12.0), shift)) for shift in (0, 1, 6)]
    for row in rows:
        step = _step(rng, (3, len(row)), "ordinary", False, False, 0.9, 0.9)
        step.table[step.next_state] = np.array(row) * rng.uniform(1, 1.5)
        yield step


def one_change_at_a_time(ndim: int, rng: np.random.Generator) -> Iterator[Step]:
    for _ in range(3):
        step = _step(rng, (3, 3)[:ndim], "ordinary", False, False, 0.3, 0.8)
        yield step
        yield step._replace(alpha=0.6)
        yield step._replace(gamma=0.4)
        yield step._replace(reward=step.reward + 1)
        yield step._replace(terminated=True)
        yield step._replace(next_state=3 - step.state - step.next_state)
        yield step._replace(next_action=(step.next_action + 1) % 3)


def round_steps(ndim: int) -> Iterator[Step]:
    """Small steps in round numbers, from which each slip's counterexample is picked."""
    pairs = [(0, 1), (1, 0), (1, 2), (-1, -2), (0, 0)]
    tables = [np.array(pair, dtype=float) for pair in pairs]
    actions = [(0, 0)]
    if ndim == 2:
        rows = [(0, 0), (0, 1), (2, 1), (1, 1), (-2, -1)]
        tables = [np.array([rows[0], second], dtype=float) for second in rows[1:]]
        tables.append(np.array([rows[2], rows[1]], dtype=float))
        actions = [(0, 0), (0, 1), (1, 0)]
    rates = [(1.0, 1.0), (0.5, 1.0), (1.0, 0.5), (0.2, 0.0)]
    for to, ends, (alpha, gamma), table, reward, (action, next_action) in itertools.product(
        (1, 0), (False, True), rates, tables, (0.0, 2.0), actions
    ):
        yield Step(table, 0, action, reward, to, next_action, ends, alpha, gamma)
