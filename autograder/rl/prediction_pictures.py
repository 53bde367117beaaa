"""Pictures of the prediction tasks, drawn from a check's first case and a student's output."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..runtime.judge import differing
from ..runtime.suite import Case
from . import svg
from .prediction_tasks import DRIVE_PLACES, GRID_GOAL, GRID_SHAPE, LONG_WALK_VALUES


def drive_changes(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    before = cases[0].args[0]
    changes = (got - before)[:-1], (cases[0].expected - before)[:-1]
    return svg.bars("The drive home: change in each prediction", DRIVE_PLACES, *changes)


def tracking(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    """For a result that is the table after each day of the drifting target."""
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    series = {svg.REFERENCE: cases[0].expected[:, 0], svg.YOURS: got[:, 0]}
    ticks = {day - 1: str(day) for day in (1, len(got) // 2, len(got))}
    return svg.lines("Estimate of a mean that drifts from 30 to 45", series, ticks, "day")


def long_walk(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    series = {
        svg.REFERENCE: cases[0].expected[1:-1],
        svg.YOURS: got[1:-1],
        "true values": np.array(LONG_WALK_VALUES),
    }
    return svg.lines("19-state walk: estimates", series, {0: "1", 9: "10", 18: "19"}, "state")


def ring_values(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    series = {svg.REFERENCE: cases[0].expected, svg.YOURS: got}
    return svg.lines("The ring: estimates", series, {s: str(s) for s in range(len(got))}, "state")


def grid_values(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    case = cases[0]
    if (got := svg.drawable(case, outputs[0])) is None:
        return None
    # Frames are drawn against the right answer that the student came nearest to.
    nearest = min(case.accepted, key=lambda accepted: np.abs(got - accepted).max())
    differs = differing(got, nearest, case.tolerance).reshape(GRID_SHAPE)
    labels = {GRID_GOAL: "goal"}
    yours = svg.grid("Gridworld: your values", got.reshape(GRID_SHAPE), None, differs, labels)
    if not differs.any():
        return yours
    return yours + svg.grid(
        "Gridworld: the reference's", nearest.reshape(GRID_SHAPE), None, None, labels
    )
