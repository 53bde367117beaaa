"""Judge a whole learning loop from the record of what it did.

The record's actions are played again in the task, the table is recomputed from the steps, and the
actions are tested against the table as it stood when each was chosen.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..runtime.judge import Objection, Table, as_table, differing
from ..runtime.show import number, result_text
from .choices import NOT_GREEDY, Choices, Indices, Mask, Tally, implausible, is_actions
from .drivers import steps_of
from .env import Misuse, Step
from .tasks import task

TOLERANCE = 1e-6
_MAX_STEPS_SHOWN = 12

Run = Mapping[str, Any]
Rows = Sequence[Sequence[float]]
Following = Callable[[Rows, int], float]
"""(the table, the index of a step) -> the value of what follows that step"""


@dataclass(frozen=True, eq=False)
class Record:
    run: Run
    steps: list[Step]
    returned: Table

    @cached_property
    def columns(self) -> Table:
        return np.array(list(zip(*self.steps, strict=True)), dtype=float)

    @cached_property
    def states(self) -> Indices:
        return np.asarray(self.columns[0], dtype=np.int64)

    @cached_property
    def actions(self) -> Indices:
        return np.asarray(self.columns[1], dtype=np.int64)

    @cached_property
    def begins_episode(self) -> Mask:
        return np.append(True, self.columns[4:, :-1].any(axis=0))

    @cached_property
    def truncations(self) -> list[int]:
        """The steps that end an episode and still bootstrap."""
        return [int(index) for index in np.flatnonzero(self.columns[5] > self.columns[4])]

    def place(self, index: int) -> str:
        starts = np.flatnonzero(self.begins_episode[: index + 1])
        return f"step {index - starts[-1] + 1} of episode {len(starts)}"


@dataclass(frozen=True, eq=False)
class Replay:
    record: Record
    Q: Table
    here: Rows
    ahead: Rows
    """For each step, the rows of its state and its next state before its update."""

    @cached_property
    def wrong(self) -> Mask:
        return differing(self.record.returned, self.Q, TOLERANCE)

    def choices(self, on_policy: bool) -> Choices:
        record, here = self.record, np.array(self.here)
        # Only after a step that stays in its state does it matter when the next action is chosen.
        stayed = (record.states == np.roll(record.states, 1)) & ~record.begins_episode
        before_update = np.where(stayed[:, np.newaxis], np.roll(here, 1, axis=0), here)
        values = before_update if on_policy else here
        greedy = near_best(values) | near_best(before_update)
        progress = (np.cumsum(record.begins_episode) - 1) / record.run["episodes"]
        return Choices(values, greedy, record.actions, progress, _circumstances(record, here))


def near_best(values: Table) -> Mask:
    """The actions that count as tied for best, whatever rounding or `np.isclose` makes of them."""
    best = np.asfortranarray(values).max(axis=1, keepdims=True)
    return np.asarray(values > best - np.maximum(1e-3, 2e-5 * np.abs(best)))


def _circumstances(record: Record, values: Table) -> dict[str, Mask]:
    values = np.asfortranarray(values)
    best, first_best = values.max(axis=1), values.argmax(axis=1)
    by_state = np.argsort(record.states, kind="stable")
    changed = np.zeros(len(values), dtype=bool)
    changed[by_state[1:]] = (np.diff(first_best[by_state]) != 0) & (
        np.diff(record.states[by_state]) == 0
    )
    return {
        "on the first step of an episode": record.begins_episode,
        "after the first step of an episode": ~record.begins_episode,
        "in a state where some action was worth 0": (values == 0).any(axis=1),
        "in a state where every action was worth less than 0": best < 0,
        "in a state whose best action had just changed": changed,
        "in a state where another value was within 0.01 of the best": (
            (values < best[:, np.newaxis]) & (values > best[:, np.newaxis] - 0.01)
        ).any(axis=1),
    }


def read_record(output: Any, run: Run) -> Record | Objection:
    world, limits, *_ = task(run["task"])
    episodes, shape = run["episodes"], (world.n_states, world.n_actions)
    forged = Objection("the env's own record of the run", "a record that the env cannot have made")
    actions: Any = output.get("actions") if isinstance(output, dict) else None
    if not is_actions(actions, world.n_actions) or len(actions) > episodes * max(limits):
        return forged
    try:
        steps, played = steps_of(run, actions.tolist())
    except Misuse:
        return forged
    if played < episodes:
        unfinished = ", and one that it left unfinished" * bool(steps and not any(steps[-1][4:]))
        return Objection(
            f"{episodes} episodes, each played until the env ends it",
            f"your loop returned after {played} whole episodes{unfinished}",
        )
    returned = as_table(output.get("Q"))
    if returned is None or returned.shape != shape:
        got = result_text(output.get("Q")) if returned is None else f"shape {returned.shape}"
        return Objection(f"a table of shape {shape}", got)
    return Record(run, steps, returned)


def replay(record: Record, following: Following) -> Replay:
    alpha, gamma = record.run["alpha"], record.run["gamma"]
    n_states, n_actions = record.returned.shape
    Q = [[0.0] * n_actions] * n_states
    here, ahead = [], []
    for index, (state, action, reward, next_state, terminated, _) in enumerate(record.steps):
        here.append(Q[state])
        ahead.append(Q[next_state])
        target = reward if terminated else reward + gamma * following(Q, index)
        # A new row, so that those already noted stay as they were.
        row = Q[state] = Q[state].copy()
        row[action] += alpha * (target - row[action])
    return Replay(record, np.array(Q), here, ahead)


def replays(record: Record, on_policy: bool) -> Iterator[Replay]:
    """Each way in which a right loop could have learnt from these steps."""
    steps = record.steps
    if not on_policy:
        yield replay(record, lambda Q, index: max(Q[steps[index][3]]))
        return
    next_actions = [*record.actions[1:].tolist(), 0]
    truncations = set(record.truncations)

    def following(Q: Rows, index: int) -> float:
        row = Q[steps[index][3]]
        if index in truncations and shows_targets(record.run):
            return row[_unseen_action(record, index, row)]
        return float(row[next_actions[index]])

    # No step shows SARSA's action after a truncation, so each is tried. Runs keep them few.
    guessed = [] if shows_targets(record.run) else record.truncations
    for guesses in itertools.product(range(record.returned.shape[1]), repeat=len(guessed)):
        for index, guess in zip(guessed, guesses, strict=True):
            next_actions[index] = guess
        yield replay(record, following)


def shows_targets(run: Run) -> bool:
    """Whether each episode's first entry is updated just once."""
    return bool(run["task"] == "fan")


def value_used(record: Record, index: int) -> float:
    """The next value behind an entry that only this step has updated."""
    state, action, reward, *_ = record.steps[index]
    target = float(record.returned[state, action]) / record.run["alpha"]
    return float((target - reward) / record.run["gamma"])


def _unseen_action(record: Record, index: int, row: Sequence[float]) -> int:
    used = value_used(record, index)
    return min(range(len(row)), key=lambda action: abs(row[action] - used))


def judge_sarsa(output: Any, run: Run) -> Objection | None:
    return _judge(output, run, on_policy=True)


def judge_q_learning(output: Any, run: Run) -> Objection | None:
    return _judge(output, run, on_policy=False)


def _judge(output: Any, run: Run, on_policy: bool) -> Objection | None:
    record = read_record(output, run)
    if isinstance(record, Objection):
        return record
    candidates = list(replays(record, on_policy))
    objections = [
        acting_objection(each, on_policy) or (_unseen_objection(each) if on_policy else None)
        for each in candidates
        if not each.wrong.any()
    ]
    if not objections:
        nearest = min(candidates, key=lambda each: each.wrong.sum())
        objection = _table_objection(nearest, "SARSA" if on_policy else "Q-learning")
        return replace(objection, mistakes=_other_method(record, on_policy))
    return objections[0] if all(objections) else None


def _other_method(record: Record, on_policy: bool) -> tuple[str, ...]:
    """The mistake, if a long run with much exploration is exactly the other method's."""
    telling = record.run["epsilon"] * len(record.steps) > 500 and not record.truncations
    if not telling or next(replays(record, not on_policy)).wrong.any():
        return ()
    return ("uses-best-next-action" if on_policy else "uses-action-taken",)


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


def acting_objection(replayed: Replay, on_policy: bool) -> Objection | None:
    record, choices = replayed.record, replayed.choices(on_policy)
    chance = np.full(choices.values.shape, record.run["epsilon"] / choices.values.shape[1])
    if (index := choices.first_impossible(chance, choices.greedy)) is not None:
        return Objection(
            f"a greedy action at {record.place(index)}, as epsilon is 0. In state "
            f"{record.states[index]} the values were {result_text(choices.values[index])}",
            f"action {record.actions[index]}",
        )
    tally = implausible(choices.tallies(chance, choices.greedy))
    return tally.objection() if tally else None


def _unseen_objection(replayed: Replay) -> Objection | None:
    record = replayed.record
    if not shows_targets(record.run) or not record.truncations:
        return None
    rows = [replayed.ahead[index] for index in record.truncations]
    others = ~near_best(np.array(rows))
    explored = sum(
        bool(other[_unseen_action(record, index, row)])
        for index, row, other in zip(record.truncations, rows, others, strict=True)
    )
    expected = record.run["epsilon"] * others.mean(axis=1).sum()
    where = "for the target of a truncated step"
    tally = Tally(NOT_GREEDY, where, int(others.any(axis=1).sum()), explored, expected)
    return tally.objection() if (explored and not expected) or implausible([tally]) else None
