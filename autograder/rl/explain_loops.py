"""For staff only: name the mistakes of a loop that need several actions to show.

Mistakes in the arithmetic of the update show with one action, where the engine names them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..runtime.judge import differing, verdict
from ..runtime.outputs import Raised
from ..runtime.suite import Case
from .explain_acting import explain_acting
from .explain_choices import (
    Explanation,
    only_when,
)
from .judge_loops import acting_objection
from .replay import (
    TOLERANCE,
    Record,
    Replay,
    is_close,
    read_record,
    replay,
    replays,
    shows_targets,
    value_used,
)
from .wrong_rules import (
    AFTER_TRUNCATION,
    Q_LEARNING_VALUES,
    SARSA_VALUES,
    NextValue,
    Seen,
)

_MIN_RECORDS = 8


def explain_sarsa(cases: Sequence[Case], outputs: Sequence[Any]) -> Explanation:
    return _explain(cases, outputs, on_policy=True)


def explain_q_learning(cases: Sequence[Case], outputs: Sequence[Any]) -> Explanation:
    return _explain(cases, outputs, on_policy=False)


def _explain(cases: Sequence[Case], outputs: Sequence[Any], on_policy: bool) -> Explanation:
    played = [
        (case.args[0], output)
        for case, output in zip(cases, outputs, strict=True)
        if case.judge is not None and not isinstance(output, Raised)
    ]
    read = [read_record(output, run) for run, output in played]
    records = sorted(
        (each for each in read if isinstance(each, Record)), key=lambda r: len(r.steps)
    )
    plain = [record for record in records if _has_plain_endings(record)]
    if len(plain) < _MIN_RECORDS:
        return [], None
    if _starts_elsewhere(plain):
        return ["table-not-zero"], None
    if _has_one_action_an_episode(records):
        return ["action-never-changes"], None
    # On all records: with plain endings alone, an inverted flag looks the same.
    if _all_follow(_replay_with(record, lambda Q, seen: 0.0) for record in records):
        return ["never-bootstraps"], None
    # Leaving gamma out is common enough to hide a second mistake.
    for group in plain, [replace(each, run={**each.run, "gamma": 1.0}) for each in plain]:
        if replayed := _all_follow(replays(record, on_policy)[0] for record in group):
            ids, pattern = explain_acting(replayed, on_policy)
            if group is plain and not ids and not pattern:
                return _explain_the_rest(records, on_policy)
            return ids, pattern
        matching = {
            name: replayed
            for name, forms in (SARSA_VALUES if on_policy else Q_LEARNING_VALUES).items()
            for form in forms
            if (replayed := _all_follow(_replay_with(record, form) for record in group))
        }
        if len(matching) == 1:
            ((name, replayed),) = matching.items()
            return [name, *explain_acting(replayed, on_policy)[0]], None
    one_action_is_right = all(
        verdict(case, output) is True
        for case, output in zip(cases, outputs, strict=True)
        if case.judge is None
    )
    return [], _table_pattern(records, on_policy) if one_action_is_right else None


def _explain_the_rest(records: Sequence[Record], on_policy: bool) -> Explanation:
    """The runs with plain endings are right. A fault in acting may still show in the others."""
    if on_policy and _skips_draw_after_truncation(records):
        return ["no-draw-after-truncation"], None
    replayed = [replays(record, on_policy)[0] for record in records if not record.truncations]
    if any(each.wrong.any() for each in replayed):
        return [], None
    return explain_acting(replayed, on_policy)


def _starts_elsewhere(records: Sequence[Record]) -> bool:
    """Whether untried entries have values even where no step pays anything."""
    unpaid = [record for record in records if not record.columns[2].any()]
    return bool(unpaid) and all(
        _untried_changed(record) and np.isfinite(record.returned).all() for record in unpaid
    )


def _has_plain_endings(record: Record) -> bool:
    """No mistake about endings can show: each is a termination, in a state that is never left."""
    exits = record.columns[3][record.columns[4] > 0]
    return not record.truncations and not np.isin(exits, record.states).any()


def _seen(record: Record, index: int) -> Seen:
    state, action, _, next_state, *_ = record.steps[index]
    next_action = record.steps[min(index + 1, len(record.steps) - 1)][1]
    return Seen(state, action, next_state, next_action, record.run["epsilon"])


def _replay_with(record: Record, next_value: NextValue) -> Replay:
    return replay(record, lambda Q, index: next_value(Q, _seen(record, index)))


def _all_follow(attempts: Iterable[Replay]) -> list[Replay]:
    """The replays, if each gives the returned table; else none."""
    replayed = []
    for each in attempts:
        if each.wrong.any():
            return []
        replayed.append(each)
    return replayed


def _has_one_action_an_episode(records: Sequence[Record]) -> bool:
    repeats = np.concatenate(
        [
            (record.actions == np.roll(record.actions, 1))[~record.begins_episode]
            for record in records
            if record.run["epsilon"] > 0
        ]
    )
    firsts = np.concatenate([record.actions[record.begins_episode] for record in records])
    return bool(len(repeats) > 100 and repeats.all() and np.ptp(firsts) > 0)


def _skips_draw_after_truncation(records: Sequence[Record]) -> bool:
    # These steps all lead to state 0, so its row can stand for the table.
    targets = [
        (value_used(record, index), [replayed.ahead[index]], _seen(record, index))
        for record in records
        if shows_targets(record.run)
        for replayed in replays(record, True)
        # A loop that never explores has greedy targets for that reason.
        if acting_objection(replayed, True) is None
        for index in record.truncations
    ]
    return any(seen.epsilon for *_, seen in targets) and any(
        all(is_close(rule(Q, seen), used) for used, Q, seen in targets) for rule in AFTER_TRUNCATION
    )


def _untried_changed(record: Record) -> bool:
    untried = np.ones(record.returned.shape, dtype=bool)
    untried[record.states, record.actions] = False
    return bool(differing(record.returned * untried, 0 * untried, TOLERANCE).any())


def _table_pattern(records: Sequence[Record], on_policy: bool) -> str:
    failed = [all(each.wrong.any() for each in replays(record, on_policy)) for record in records]
    features = {
        "the loop explores": [record.run["epsilon"] > 0 for record in records],
        "a step stays in its state": [(r.columns[0] == r.columns[3]).any() for r in records],
        "an episode has several steps": [not r.begins_episode.all() for r in records],
        "a reward is negative": [record.columns[2].min() < 0 for record in records],
    }
    sentences = [
        "With one action your table is right, so the arithmetic of the update is sound. With "
        f"several, it does not follow from the steps that you took in {sum(failed)} of "
        f"{len(failed)} runs: look at which action's entry you read and write.",
        only_when(features, failed),
        "Entries that no step has tried are not 0." * any(map(_untried_changed, records)),
    ]
    return " ".join(filter(None, sentences))
