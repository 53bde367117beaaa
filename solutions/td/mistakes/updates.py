"""The error model that the three one-step updates share."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from autograder.authoring import Slip

from ...common import reading
from ...common.numbers import Table
from ...common.result_slips import RESULT_SLIPS, finished
from ...common.step_slips import assignment_slips, error_slips
from ...common.target_slips import discount_slips, ending_slips
from ...common.update_rule import backup_rule


class Step(NamedTuple):
    """The arguments of any of the updates. Those that one does not take are ignored."""

    table: Table
    state: int
    action: int
    reward: float
    next_state: int
    next_action: int
    terminated: bool
    alpha: float
    gamma: float

    @property
    def here(self) -> tuple[int, ...]:
        return self.entry(self.state, self.action)

    def entry(self, state: int, action: int) -> tuple[int, ...]:
        return (state, action)[: self.table.ndim]


Following = Callable[[Table, Step], Any]
"""Reads the value of what comes next from a table."""


def update(step: Step, right_following: Following, parts: dict[str, Any]) -> Any:
    table = parts["prepare"](step) if "prepare" in parts else step.table.copy()
    terminated = parts["ends"](step) if "ends" in parts else step.terminated
    seen = parts["seen"](table, step) if "seen" in parts else table
    needed = not terminated or "alive" in parts
    following = parts.get("following", right_following)(seen, step) if needed else 0.0
    where = parts["where"](step) if "where" in parts else step.here
    old = parts["old"](table, step) if "old" in parts else table[step.here]
    new = backup_rule(parts, step.alpha, step.gamma)(old, step.reward, following, terminated)
    value = new if "overwrites" in parts else table[where] - old + new
    table[where] = parts["store"](value, step) if "store" in parts else value
    return parts["hand_back"](table, step) if "hand_back" in parts else finished(table, parts)


def _changed(table: Table, where: Any, value: Any) -> Table:
    table = table.copy()
    table[where] = value
    return table


def _wiped_at_the_end(table: Table, step: Step, where: Any) -> Table:
    return _changed(table, where, 0.0) if step.terminated else table.copy()


def _next_entry(step: Step) -> tuple[int, ...]:
    return step.entry(step.next_state, step.next_action)


def _change(table: Table, step: Step) -> Any:
    return table[step.here] - step.table[step.here]


def _is_last(step: Step) -> bool:
    return step.next_state == len(step.table) - 1


def update_slips(here: str, after: str) -> list[Slip]:
    return [
        *ending_slips(after),
        *discount_slips(here, after),
        *error_slips(here, after),
        *assignment_slips(here),
        *RESULT_SLIPS,
        Slip(
            "self-loop-is-terminal",
            "You treat a step that stays in its state as the end of the episode. Bumping into a "
            "wall ends nothing: only `terminated` does.",
            reading.ENDINGS,
            ends=[
                lambda s: s.terminated or s.next_state == s.state,
                lambda s: s.next_state == s.state,
            ],
        ),
        Slip(
            "ending-guessed-from-state",
            "You take the first or last state of the table to be terminal (`if next_state` does "
            "that to state 0). Any state can be an ordinary one: only `terminated` tells.",
            reading.ENDINGS,
            ends=[
                _is_last,
                lambda s: s.terminated or _is_last(s),
                lambda s: s.terminated or s.next_state == 0,
                lambda s: _is_last(s) or s.next_state == 0,
                lambda s: s.terminated or _is_last(s) or s.next_state == 0,
            ],
        ),
        Slip(
            "wipes-next-state",
            "When the episode ends, you write 0 into the table at `next_state`. That state may "
            "be in ordinary use: count it as 0 in this target, but leave its values alone.",
            reading.VIEWS,
            prepare=[
                lambda s: _wiped_at_the_end(s.table, s, s.next_state),
                lambda s: _wiped_at_the_end(s.table, s, _next_entry(s)),
                None,
            ],
            hand_back=[None, None, lambda table, s: _wiped_at_the_end(table, s, s.next_state)],
        ),
        Slip(
            "writes-before-reading",
            f"You start to change {here} before you have read {after}. When a step stays in its "
            "state, that can be the same entry.",
            reading.TD_ERROR,
            seen=[
                lambda table, s: _changed(table, s.here, (1 - s.alpha) * table[s.here]),
                lambda table, s: _changed(
                    table, s.here, (1 - s.alpha) * table[s.here] + s.alpha * s.reward
                ),
            ],
        ),
        Slip(
            "skips-self-loop",
            "You make no update when a step stays in its state. Such a step teaches as much as "
            "any other.",
            reading.TD_ERROR,
            store=lambda value, s: s.table[s.here] if s.next_state == s.state else value,
        ),
        Slip(
            "skips-zero-reward",
            "You make no update when the reward is 0. The next value still carries news.",
            reading.TRUTH,
            store=lambda value, s: value if s.reward else s.table[s.here],
        ),
        Slip(
            "skips-small-changes",
            "You skip the update when it is small. Small steps add up, and every one counts.",
            reading.STEP_SIZE,
            store=[
                lambda value, s, least=least: (
                    value if abs(value - s.table[s.here]) >= least * s.alpha else s.table[s.here]
                )
                for least in (1e-3, 1e-2)
            ],
        ),
        Slip(
            "updates-next-state",
            "You change the value of `next_state`. The update belongs to the state that the "
            "step began in.",
            reading.TD_ERROR,
            where=[
                _next_entry,
                _next_entry,
                _next_entry,
                lambda s: s.entry(s.next_state, s.action),
            ],
            overwrites=[None, True, None, True],
            old=[None, None, lambda table, s: table[_next_entry(s)], None],
        ),
        Slip(
            "states-swapped",
            "You have `state` and `next_state` the wrong way round.",
            reading.TD_ERROR,
            where=lambda s: s.entry(s.next_state, s.action),
            old=lambda table, s: table[s.entry(s.next_state, s.action)],
            seen=lambda table, s: _changed(table, s.next_state, table[s.state]),
        ),
        Slip(
            "bootstraps-from-same-state",
            "Your target reads the table at `state`, not at `next_state`.",
            reading.TD_ERROR,
            seen=lambda table, s: _changed(table, s.next_state, table[s.state]),
        ),
        Slip(
            "next-state-assumed",
            "Your target reads the table at `state + 1`. A step can lead anywhere: use "
            "`next_state`.",
            reading.DOCSTRING,
            seen=lambda table, s: (
                table if s.terminated else _changed(table, s.next_state, table[s.state + 1])
            ),
        ),
        Slip(
            "counts-from-one",
            "You read and write one row too early. States count from 0, like the table's rows.",
            reading.DOCSTRING,
            where=lambda s: s.entry(s.state - 1, s.action),
            old=lambda table, s: table[s.entry(s.state - 1, s.action)],
            seen=lambda table, s: np.roll(table, 1, axis=0),
        ),
        Slip(
            "subtracts-next-value",
            f"Your TD error subtracts the value at `next_state`, where it should subtract {here}.",
            reading.TD_ERROR,
            old=lambda table, s: table[_next_entry(s)],
        ),
        Slip(
            "updates-whole-table",
            f"You add the increment to every entry of the table, not just to {here}.",
            reading.TD_ERROR,
            where=lambda s: ...,
        ),
        Slip(
            "integer-table",
            "The new value passes through an integer, or an array of integers, and loses its "
            "fraction.",
            reading.DTYPES,
            prepare=[lambda s: s.table.astype(int), None, None, None],
            store=[
                None,
                lambda value, s: np.trunc(value),
                lambda value, s: s.table[s.here] + np.trunc(value - s.table[s.here]),
                None,
            ],
            finish=[None, None, None, np.trunc],
            overwrites=[True, None, None, None],
        ),
        Slip(
            "rounds-new-value",
            "You round the new value. Small updates vanish that way: round only to print.",
            reading.DTYPES,
            store=[
                lambda value, s, digits=digits: np.round(value, digits) for digits in (2, 3, 4, 1)
            ],
        ),
        Slip(
            "clips-value",
            "You keep the new value within bounds. Values may be negative, or in the thousands.",
            reading.DOCSTRING,
            store=[
                lambda value, s, bounds=bounds: np.minimum(np.maximum(value, bounds[0]), bounds[1])
                for bounds in ((0, np.inf), (0, 1), (-1, 1), (-100, 100), (-1000, 1000))
            ],
        ),
        Slip(
            "returns-old-table",
            "The table that you return has not changed. Did the new value go into a copy, or "
            "into a plain variable?",
            reading.VIEWS,
            hand_back=lambda table, s: s.table,
        ),
        Slip(
            "returns-one-entry",
            "You return only the part of the table that changed. Return the whole table.",
            reading.DOCSTRING,
            hand_back=[lambda table, s: table[s.here], lambda table, s: table[s.state]],
        ),
        Slip(
            "returns-the-change",
            "You return the TD error or the increment. Return the whole updated table.",
            reading.DOCSTRING,
            hand_back=[
                lambda table, s: _change(table, s) / s.alpha,
                _change,
                lambda table, s: table - s.table,
            ],
        ),
        Slip(
            "loses-other-entries",
            "Your new table starts as zeros, not as a copy, so every other value is lost.",
            reading.VIEWS,
            hand_back=lambda table, s: _changed(np.zeros_like(table), s.here, table[s.here]),
        ),
        Slip(
            "returns-on-one-path",
            "Your function returns the table in one branch of `terminated`, and None in the other.",
            reading.DOCSTRING,
            hand_back=[
                lambda table, s: None if s.terminated else table,
                lambda table, s: table if s.terminated else None,
            ],
        ),
    ]
