"""Pictures of the textbook's examples, drawn from a check's cases and a student's outputs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..runtime.judge import Table, differing
from ..runtime.suite import Case
from . import svg
from .worlds import CLIFF_CELLS, CLIFF_GOAL, CLIFF_SHAPE, walk_values

CLIFF_LABELS = dict.fromkeys(CLIFF_CELLS, "cliff") | {CLIFF_GOAL: "goal"}


def ab_values(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    return svg.bars("The A/B batch", ["V(A)", "V(B)"], got[:2], cases[0].expected[:2])


def walk_estimates(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    """For a result that is the walk's values."""
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    return _estimates(got, cases[0].expected)


def walk_learning(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    """For a result that is the walk's values after each episode."""
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    expected = cases[0].expected
    errors = {
        name: np.sqrt(np.mean((history[:, 1:-1] - walk_values()) ** 2, axis=1))
        for name, history in ((svg.REFERENCE, expected), (svg.YOURS, got))
    }
    ticks = {n - 1: str(n) for n in (1, len(got) // 2, len(got))}
    curve = svg.lines("Random walk: RMS error", errors, ticks, "episodes")
    return _estimates(got[-1], expected[-1]) + curve


def _estimates(got: Table, expected: Table) -> str:
    series = {svg.REFERENCE: expected[1:-1], svg.YOURS: got[1:-1]}
    series["true values"] = np.array(walk_values())
    return svg.lines("Random walk: estimates", series, dict(enumerate("ABCDE")), "state")


def cliff_values(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    expected = cases[0].expected
    differs = differing(got, expected, cases[0].tolerance).any(axis=1).reshape(CLIFF_SHAPE)
    yours = _cliff("Cliff: your best actions and their values", got, differs)
    return yours + _cliff("Cliff: the reference's", expected, None) if differs.any() else yours


def _cliff(title: str, Q: Table, differs: Any) -> str:
    values, actions = Q.max(axis=1).reshape(CLIFF_SHAPE), Q.argmax(axis=1).reshape(CLIFF_SHAPE)
    return svg.grid(title, values, actions, differs, CLIFF_LABELS)
