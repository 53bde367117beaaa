"""Play a loop's recorded actions again in its task, and recompute its table from the steps."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..runtime.judge import Objection, Table, as_table, differing
from ..runtime.show import result_text
from .choices import AFTER_STAYING, Choices, Indices, Mask, is_actions
from .drivers import steps_of
from .env import Misuse, Step
from .tasks import task

TOLERANCE = 1e-6
REMEMBERED = 64
"""More than an exercise's runs, so that pictures and `explain` reuse the judge's work."""

_FORGED = Objection("the env's own record of the run", "a record that the env cannot have made")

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
        return np.fromiter(itertools.chain(*self.steps), float).reshape(-1, 6).T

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

    @cached_property
    def values(self) -> Table:
        return np.fromiter(itertools.chain(*self.here), float).reshape(len(self.here), -1)

    def choices(self, on_policy: bool) -> Choices:
        record, here = self.record, self.values
        # Only after a step that stays in its state does it matter when the next action is chosen.
        stayed = (record.states == np.roll(record.states, 1)) & ~record.begins_episode
        before_update = np.where(stayed[:, np.newaxis], np.roll(here, 1, axis=0), here)
        values = before_update if on_policy else here
        greedy = near_best(values) | near_best(before_update)
        progress = (np.cumsum(record.begins_episode) - 1) / record.run["episodes"]
        circumstances = {**_circumstances(record, here), AFTER_STAYING: stayed}
        return Choices(values, greedy, record.actions, progress, circumstances)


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
    """Only the actions are believed: states, rewards and endings are worked out from them."""
    world, limits, *_ = task(run["task"])
    shape = world.n_states, world.n_actions
    actions: Any = output.get("actions") if isinstance(output, dict) else None
    if not is_actions(actions, world.n_actions) or len(actions) > run["episodes"] * max(limits):
        return _FORGED
    returned = as_table(output.get("Q"))
    if returned is None or returned.shape != shape:
        got = result_text(output.get("Q")) if returned is None else f"shape {returned.shape}"
        return Objection(f"a table of shape {shape}", got)
    return _record(tuple(run.items()), tuple(actions.tolist()), returned.tobytes())


@lru_cache(REMEMBERED)
def _record(
    settings: tuple[tuple[str, Any], ...], actions: tuple[int, ...], table: bytes
) -> Record | Objection:
    run = dict(settings)
    try:
        steps, played = steps_of(run, actions)
    except Misuse:
        return _FORGED
    if played < run["episodes"]:
        unfinished = ", and one that it left unfinished" * bool(steps and not any(steps[-1][4:]))
        return Objection(
            f"{run['episodes']} episodes, each played until the env ends it",
            f"your loop returned after {played} whole episodes{unfinished}",
            ("too-few-episodes",) * (played > 0 and not unfinished),
        )
    return Record(run, steps, np.frombuffer(table).reshape(-1, task(run["task"]).world.n_actions))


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


@lru_cache(REMEMBERED)
def replays(record: Record, on_policy: bool) -> list[Replay]:
    """Each way in which a right loop could have learnt from these steps."""
    steps = record.steps
    if not on_policy:
        return [replay(record, lambda Q, index: max(Q[steps[index][3]]))]
    next_actions = [*record.actions[1:].tolist(), 0]
    shown = set(record.truncations if shows_targets(record.run) else ())

    def following(Q: Rows, index: int) -> float:
        row = Q[steps[index][3]]
        if index in shown:
            return row[unseen_action(record, index, row)]
        return float(row[next_actions[index]])

    # No step shows SARSA's action after a truncation, so each is tried. Runs keep them few.
    guessed, found = [] if shown else record.truncations, []
    for guesses in itertools.product(range(record.returned.shape[1]), repeat=len(guessed)):
        for index, guess in zip(guessed, guesses, strict=True):
            next_actions[index] = guess
        found.append(replay(record, following))
    return found


def shows_targets(run: Run) -> bool:
    """Whether each episode's first entry is updated just once."""
    return bool(run["task"] == "fan")


def value_used(record: Record, index: int) -> float:
    """The next value behind an entry that only this step has updated."""
    state, action, reward, *_ = record.steps[index]
    target = float(record.returned[state, action]) / record.run["alpha"]
    return float((target - reward) / record.run["gamma"])


def is_close(value: Any, used: Any) -> Any:
    """Allows for the digits that `value_used` loses."""
    return abs(value - used) < 100 * TOLERANCE


def unseen_action(record: Record, index: int, row: Sequence[float]) -> int:
    used = value_used(record, index)
    return min(range(len(row)), key=lambda action: abs(row[action] - used))
