"""Settings for `batch_td` that keep its docstring's promises: stable, and never near `tol`."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.authoring import Call

from ...common.batches import Batch


def changes(batch: Batch, alpha: float, gamma: float) -> Iterator[float]:
    """Each sweep's largest change. A sweep is linear, so each change follows from the last."""
    change, carry = np.zeros(batch.n_states), np.eye(batch.n_states)
    for state, reward, next_state, terminated in batch.steps:
        change[state] += alpha * reward
        carry[state, state] -= alpha
        carry[state, next_state] += 0.0 if terminated else alpha * gamma
    while True:
        yield float(np.abs(change).max())
        change = carry @ change


def sweeps_made(batch: Batch, alpha: float, gamma: float, tol: float, limit: int) -> list[float]:
    made = []
    for change in itertools.islice(changes(batch, alpha, gamma), limit):
        made.append(change)
        if change < tol:
            break
    return made


def is_clear(batch: Batch, alpha: float, gamma: float, tol: float, limit: int) -> bool:
    """Whether every sweep's change is so far from `tol` that rounding cannot decide."""
    made = sweeps_made(batch, alpha, gamma, tol, limit)
    return all(abs(change - tol) > 1e-3 * tol + 1e-13 * sum(made) for change in made)


def stable_alpha(batch: Batch, share: float = 0.9) -> float:
    """Sweeps converge while no state moves further than to its targets' mean."""
    return float(f"{share / max(batch.visits.values()):.2g}")


def sweeping(
    batch: Batch, alpha: float, gamma: float, tol: float, limit: int, **options: Any
) -> Call:
    while not is_clear(batch, alpha, gamma, tol, limit):
        tol = float(f"{tol * 1.1:.3g}")
    return Call(*batch, alpha, gamma, tol, limit, **options)


def stopped_by_tol(batch: Batch, alpha: float, gamma: float, after: int, **options: Any) -> Call:
    """A `tol` that ends the run after about `after` sweeps, while the values still move."""
    tol = 1.04 * min(itertools.islice(changes(batch, alpha, gamma), after))
    return sweeping(batch, alpha, gamma, max(float(f"{tol:.3g}"), 1e-7), 3 * after + 20, **options)
