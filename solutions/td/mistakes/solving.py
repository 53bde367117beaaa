"""Ways to solve V = R + γPV, and the slips made in them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Slip, Unpredictable

from ...common import reading
from ...common.numbers import Table

Solver = Callable[[Table, Table], Table]
"""(gamma * P, R) -> V"""


def solve(flow: Table, R: Table) -> Table:
    if np.isnan(flow).any() or np.isnan(R).any():
        return R * np.nan
    try:
        inverse = np.linalg.inv(np.eye(len(R)) - flow)
    except np.linalg.LinAlgError:
        raise Unpredictable from None
    if np.abs(inverse).sum(axis=1).max() > 100:
        # A model that hardly ends: solvers raise, return noise or give up, each in its own way.
        raise Unpredictable
    return inverse @ R


def _iterating(stop: Callable[[Table], Any], in_place: bool = False, limit: int = 1500) -> Solver:
    def solve(flow: Table, R: Table) -> Table:
        if in_place:
            earlier = np.linalg.inv(np.eye(len(R)) - np.tril(flow, -1))
            flow, R = earlier @ np.triu(flow), earlier @ R
        # A sweep's change is the last one's, passed through the flow; doubling finds them all.
        changes, leap = R[np.newaxis], flow.T
        while len(changes) < limit and not stop(changes).any():
            changes, leap = np.vstack([changes, changes @ leap]), leap @ leap
        stops = np.flatnonzero(stop(changes))
        V: Table = changes[: min(stops[0] + 1 if stops.size else limit, limit)].sum(axis=0)
        return V

    return solve


def _settled(tolerance: float) -> Callable[[Table], Any]:
    return lambda changes: np.abs(changes).max(axis=1) < tolerance


def _none_rising(tolerance: float) -> Callable[[Table], Any]:
    return lambda changes: changes.max(axis=1) < tolerance


SOLVING_SLIPS = [
    Slip(
        "matrix-transposed",
        "Your transition matrix acts the wrong way round, so value flows forwards from a state to "
        "its successors. Check the order of the indices, and of the product.",
        reading.BELLMAN,
        solve=lambda flow, R: solve(flow.T, R),
    ),
    Slip(
        "equation-rearranged-wrongly",
        "Your linear system is not the Bellman equation. Rearrange it again, and look at the "
        "signs, the identity matrix and the inverse.",
        reading.BELLMAN,
        solve=[
            lambda flow, R: solve(-flow, R),
            lambda flow, R: -solve(flow, R),
            lambda flow, R: R - flow @ R,
            lambda flow, R: solve(np.eye(len(R)) - 1 + flow, R),
        ],
    ),
    Slip(
        "elementwise-product",
        "You multiply with `*` where a matrix product is needed, and get a matrix back.",
        "NumPy's `@` against `*`.",
        solve=lambda flow, R: solve(flow, np.diag(R)),
    ),
    Slip(
        "never-bootstraps",
        "Your values are the mean rewards alone: nothing flows back from later states.",
        reading.BELLMAN,
        solve=lambda flow, R: R,
    ),
    Slip(
        "stops-iterating-early",
        "You stop iterating before the values have settled: after a fixed number of sweeps, or "
        "at too coarse a threshold.",
        reading.BELLMAN,
        solve=[
            *(
                _iterating(_settled(1e-9), in_place, limit)
                for limit in (100, 2, 10, 20, 50, 200)
                for in_place in (False, True)
            ),
            _iterating(_settled(1e-9), True, 1),
            lambda flow, R: _iterating(_settled(1e-9), False, len(R))(flow, R),
            lambda flow, R: _iterating(_settled(1e-9), True, len(R))(flow, R),
            *(
                _iterating(_settled(tolerance), in_place)
                for tolerance in (1e-2, 1e-3, 1e-4)
                for in_place in (False, True)
            ),
        ],
    ),
    Slip(
        "signed-stop",
        "Your stopping test keeps the sign of the changes, so values that are still falling look "
        "as if they had settled.",
        reading.BELLMAN,
        solve=[
            _iterating(_none_rising(tolerance), in_place)
            for tolerance in (1e-10, 1e-6)
            for in_place in (False, True)
        ],
    ),
]
