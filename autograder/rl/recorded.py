"""Drivers that take a student's one-step update through recorded experience."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..runtime.judge import Table, as_table
from ..runtime.outputs import table_snapshot

Steps = Sequence[tuple[Any, ...]]


def after_steps(update: Callable[..., Any], table: Table, steps: Steps, *settings: Any) -> Any:
    """The table after `update(table, *step, *settings)` for each step in turn.

    A result that is no such table is returned at once, for the judge to describe.
    """
    for step in steps:
        result = update(table, *step, *settings)
        if result is not table:
            updated = as_table(table_snapshot(result, room=100 * table.size))
            if updated is None or updated.shape != table.shape:
                return result
            table = updated
    return table


def after_each_episode(
    update: Callable[..., Any], table: Table, episodes: Sequence[Steps], *settings: Any
) -> Any:
    """A row for the table as it stands after each episode."""
    history = np.empty((len(episodes), *table.shape))
    for row, steps in zip(history, episodes, strict=True):
        table = after_steps(update, table, steps, *settings)
        if not isinstance(table, np.ndarray) or table.shape != row.shape:
            return table
        row[...] = table
    return history
