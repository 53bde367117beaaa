"""Judge a whole learning loop: its table must follow from its steps, and its actions be
epsilon-greedy for the table as it stood when each was chosen.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ..runtime.judge import Objection
from ..runtime.show import number, result_text
from .choices import NOT_GREEDY, Tally, implausible
from .env import Step
from .replay import (
    REMEMBERED,
    Replay,
    Run,
    near_best,
    read_record,
    replays,
    shows_targets,
    unseen_action,
)
from .telltales import in_exploring, in_targets

_MAX_STEPS_SHOWN = 12


def judge_sarsa(output: Any, run: Run) -> Objection | None:
    return _judge(output, run, on_policy=True)


def judge_q_learning(output: Any, run: Run) -> Objection | None:
    return _judge(output, run, on_policy=False)


def _judge(output: Any, run: Run, on_policy: bool) -> Objection | None:
    record = read_record(output, run)
    if isinstance(record, Objection):
        return record
    candidates = replays(record, on_policy)
    objections = [
        acting_objection(each, on_policy) or (_unseen_objection(each) if on_policy else None)
        for each in candidates
        if not each.wrong.any()
    ]
    if not objections:
        nearest = min(candidates, key=lambda each: each.wrong.sum())
        objection = _table_objection(nearest, "SARSA" if on_policy else "Q-learning")
        return replace(objection, mistakes=in_targets(nearest, on_policy))
    return objections[0] if all(objections) else None


def _table_objection(replayed: Replay, method: str) -> Objection:
    """About the wrong entry that was finished first: the fault lies at or before that step."""
    record = replayed.record
    last_update = np.full(replayed.Q.shape, -1)
    np.maximum.at(last_update, (record.states, record.actions), np.arange(len(record.steps)))
    state, action = min(np.argwhere(replayed.wrong).tolist(), key=lambda at: last_update[tuple(at)])
    index, entry = int(last_update[state, action]), f"Q[{state}, {action}]"
    if index < 0:
        why = f"as no step took action {action} in state {state}"
    else:
        why = (
            f"which is what {method} makes of your loop's own steps. The entry's last update is "
            f"at {record.place(index)}: {_told(record.steps[index])}"
        )
    if len(record.steps) <= _MAX_STEPS_SHOWN:
        why += ".\nThe steps were:\n" + "\n".join(
            f"  {record.place(index)}: {_told(step)}" for index, step in enumerate(record.steps)
        )
    return Objection(
        f"{entry} = {number(replayed.Q[state, action])}, {why}",
        f"{entry} = {number(record.returned[state, action])}",
    )


def _told(step: Step) -> str:
    state, action, reward, next_state, terminated, truncated = step
    flags = ", terminated" * terminated + ", truncated" * truncated
    return f"state {state}, action {action}, reward {reward:g}, next state {next_state}{flags}"


@lru_cache(REMEMBERED)
def acting_objection(replayed: Replay, on_policy: bool) -> Objection | None:
    record, choices = replayed.record, replayed.choices(on_policy)
    chance = np.full(choices.values.shape, record.run["epsilon"] / choices.values.shape[1])
    if (index := choices.first_impossible(chance, choices.greedy)) is not None:
        return Objection(
            f"a greedy action at {record.place(index)}, as epsilon is 0. In state "
            f"{record.states[index]} the values were {result_text(choices.values[index])}",
            f"action {record.actions[index]}",
        )
    if (tally := implausible(choices.tallies(chance, choices.greedy))) is None:
        return None
    return replace(tally.objection(), mistakes=in_exploring(choices, record.run["epsilon"]))


def _unseen_objection(replayed: Replay) -> Objection | None:
    record = replayed.record
    if not shows_targets(record.run) or not record.truncations:
        return None
    rows = [replayed.ahead[index] for index in record.truncations]
    others = ~near_best(np.array(rows))
    explored = sum(
        bool(other[unseen_action(record, index, row)])
        for index, row, other in zip(record.truncations, rows, others, strict=True)
    )
    expected = record.run["epsilon"] * others.mean(axis=1).sum()
    where = "for the target of a truncated step"
    tally = Tally(NOT_GREEDY, where, int(others.any(axis=1).sum()), explored, expected)
    return tally.objection() if (explored and not expected) or implausible([tally]) else None
