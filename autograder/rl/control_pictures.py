"""Pictures for the control exercises, drawn from a check's cases and a student's outputs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..runtime.judge import Table, differing
from ..runtime.suite import Case
from . import svg
from .judge_samples import sampled_choices
from .pictures import CLIFF_LABELS
from .replay import Record, read_record
from .tasks import WINDY_GOAL, WINDY_SHAPE
from .worlds import CLIFF_SHAPE

_GRIDS = {
    "cliff": (CLIFF_SHAPE, CLIFF_LABELS),
    "windy": (WINDY_SHAPE, {WINDY_GOAL: "goal"}),
}


def action_shares(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    q_values, epsilon, calls, _ = cases[0].args
    if sampled_choices(outputs[0], q_values, calls) is None:
        return None
    yours, reference = (
        np.bincount(actions, minlength=len(q_values)) / calls
        for actions in (outputs[0], cases[0].expected)
    )
    labels = [f"value {value:g}" for value in q_values]
    return svg.bars(f"Share of each action, ε = {epsilon:g}", labels, yours, reference)


def learnt_table(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    (run,) = cases[0].args
    record = read_record(outputs[0], run)
    if not (isinstance(record, Record) and (np.abs(record.returned) < 1e12).all()):
        return None
    shape, labels = _GRIDS[run["task"]]
    values, actions = record.returned.max(axis=1), record.returned.argmax(axis=1)
    title = f"{run['task'].capitalize()}: your best actions after {run['episodes']} episodes"
    return svg.grid(title, values.reshape(shape), actions.reshape(shape), None, labels)


def table_and_rewards(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    """The table that a loop learnt, and its rewards beside those of the reference's own run."""
    (run,) = cases[0].args
    record, reference = (read_record(output, run) for output in (outputs[0], cases[0].expected))
    if not (isinstance(record, Record) and isinstance(reference, Record)):
        return None
    curves = {svg.REFERENCE: _rewards_so_far(reference), svg.YOURS: _rewards_so_far(record)}
    ticks = {n - 1: str(n) for n in (1, run["episodes"] // 2, run["episodes"])}
    curve = svg.lines("Total reward so far (runs differ by luck)", curves, ticks, "episodes")
    return (learnt_table(cases, outputs) or "") + curve


def _rewards_so_far(record: Record) -> Table:
    return np.asarray(np.cumsum(record.columns[2])[np.roll(record.begins_episode, -1)])


def opening_values(cases: Sequence[Case], outputs: Sequence[Any]) -> str | None:
    """For a result that is the values of X's nine first moves."""
    if (got := svg.drawable(cases[0], outputs[0])) is None:
        return None
    expected = np.array(cases[0].expected)
    differs = differing(got, expected, cases[0].tolerance).reshape(3, 3)
    yours = svg.grid("Tic-tac-toe: your value of each first move", got.reshape(3, 3), None, differs)
    if not differs.any():
        return yours
    return yours + svg.grid("Tic-tac-toe: the reference's", expected.reshape(3, 3))
