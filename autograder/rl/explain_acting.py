"""For staff only: what is wrong with the actions of a loop whose table follows from its steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .choices import Indices, Mask
from .explain_choices import (
    Explanation,
    Sample,
    confuses_close_values,
    exploration_fades,
    exploration_pattern,
    fits_but_for_ties,
    fitting,
)
from .judge_loops import acting_objection
from .replay import Replay, near_best
from .wrong_rules import CLOSE_VALUES, POLICIES


def explain_acting(replayed: Sequence[Replay], on_policy: bool) -> Explanation:
    samples = [
        Sample(
            each.choices(on_policy),
            each.record.run["epsilon"],
            acting_objection(each, on_policy) is not None,
        )
        for each in replayed
    ]
    if not any(sample.failed for sample in samples):
        return [], None
    if not any(sample.choices.explored.any() for sample in samples):
        return ["never-explores"], None
    if _repeats_its_draws(replayed):
        return ["same-draws-every-episode"], None
    names, where = fitting(samples, POLICIES, fits_but_for_ties), _where_it_strays(samples)
    if where:
        # A floor on epsilon would scatter them.
        names = [name for name in names if name != "explores-at-zero-epsilon"]
    pairs = sorted(zip(replayed, samples, strict=True), key=lambda pair: not pair[1].failed)
    # Episodes of one step cannot show how one step of an episode bears on another.
    if any(sample.failed and not each.record.begins_episode.all() for each, sample in pairs):
        names += [name for name, fits in _IN_THE_LOOP.items() if all(fits(*pair) for pair in pairs)]
    if not names and exploration_fades(samples):
        names = ["epsilon-decays"]
    elif not names and confuses_close_values(samples):
        names = [CLOSE_VALUES]
    pattern = [
        f"In {len(samples)} runs your table follows from your steps, but in "
        f"{sum(sample.failed for sample in samples)} the actions are not ε-greedy for it.",
        exploration_pattern(samples),
        where,
    ]
    return names if len(names) == 1 else [], " ".join(filter(None, pattern))


def _repeats_its_draws(replayed: Sequence[Replay]) -> bool:
    """Whether, with epsilon 1, all the episodes of a run take one and the same mix of actions."""
    plays = [
        np.split(each.record.actions, np.flatnonzero(each.record.begins_episode)[1:])
        for each in replayed
        if each.record.run["epsilon"] == 1
    ]
    return all(np.array_equal(play[0], other) for play in plays for other in play) and any(
        len(play) > 20 and np.ptp(play[0]) > 0 for play in plays
    )


def _old_state(replayed: Replay, sample: Sample) -> bool:
    """Whether each action fits the row of the state before, with or without its update."""
    before = replayed.values
    after = np.empty_like(before)
    latest = replayed.Q.copy()
    for index, state in reversed(list(enumerate(replayed.record.states.tolist()))):
        after[index], latest[state] = latest[state], before[index]
    earlier = np.roll(near_best(before) | near_best(after), 1, axis=0)
    return _fits_instead(sample, ~replayed.record.begins_episode, earlier)


def _stale(replayed: Replay, sample: Sample) -> bool:
    """Whether each episode's first action fits the row of the state where the last one ended."""
    ended_in = np.roll(near_best(np.array(replayed.ahead)), 1, axis=0)
    ended_in[0] = True
    # That row is all ties, so it would excuse any first action: a real fault must be there.
    return _fits_instead(sample, replayed.record.begins_episode, ended_in) and (
        not sample.failed or _ignores_values(sample, replayed.record.begins_episode)
    )


def _ignores_values(sample: Sample, when: Any) -> bool:
    """Whether these actions are as an untouched row gives them: uniform, or one fixed action."""
    if sample.epsilon == 1:  # Then right actions are uniform too.
        return False
    actions, n_actions = sample.choices.actions[when], sample.choices.values.shape[1]
    shares = np.bincount(actions, minlength=n_actions) / len(actions)
    fixed = [
        sample.epsilon / n_actions + (1 - sample.epsilon) * np.eye(n_actions)[action]
        for action in (0, -1)
    ]
    spread = 2.5 / np.sqrt(len(actions))
    return any(np.abs(shares - due).max() < spread for due in (1 / n_actions, *fixed))


def _frozen(replayed: Replay, sample: Sample) -> bool:
    """Whether each action fits its state's row as it was when the episode began."""
    record = replayed.record
    visits = np.cumsum(record.begins_episode) * len(replayed.Q) + record.states
    _, first, inverse = np.unique(visits, return_index=True, return_inverse=True)
    return _fits_instead(
        sample, np.ones(len(visits), bool), near_best(replayed.values[first[inverse]])
    )


def _greedy_start(replayed: Replay, sample: Sample) -> bool:
    free = sample.choices.greedy
    explores = ~free & ~replayed.record.begins_episode[:, np.newaxis]
    return sample.choices.fit(explores * sample.epsilon / free.shape[1], free)


def _one_coin(replayed: Replay, sample: Sample) -> bool:
    """Whether an episode that has explored once is random to its end."""
    if not (sample.failed and 0 < sample.epsilon < 1):
        return not sample.failed
    choices, steps = sample.choices, np.arange(len(sample.choices.actions))
    began = np.maximum.accumulate(steps * replayed.record.begins_episode)
    before: Indices = np.cumsum(choices.explored) - choices.explored
    known: Mask = before > before[began]
    free = choices.greedy | ~known[:, np.newaxis]
    # Within one episode, a loop that turns random part of the way looks the same.
    often = known.sum() > 50 and len(np.unique(began[known])) > 5
    return bool(often) and choices.fit(~free / free.shape[1], free)


_IN_THE_LOOP = {
    "chooses-in-old-state": _old_state,
    "action-outlives-reset": _stale,
    "acts-from-old-table": _frozen,
    "first-action-greedy": _greedy_start,
    "one-coin-per-episode": _one_coin,
}


def _fits_instead(sample: Sample, when: Any, favoured: Any) -> bool:
    free = np.where(when[:, np.newaxis], favoured, sample.choices.greedy)
    return sample.choices.fit(~free * sample.epsilon / free.shape[1], free)


def _where_it_strays(samples: Sequence[Sample]) -> str | None:
    greedy_runs = [sample.choices for sample in samples if sample.epsilon == 0]
    strays = np.concatenate([choices.explored for choices in greedy_runs] or [np.zeros(0, bool)])
    if not strays.any():
        return None
    situations = {
        phrase: np.concatenate([choices.situations[phrase] for choices in greedy_runs])
        for phrase in greedy_runs[0].situations
    }
    shared = [
        phrase
        for phrase, holds in situations.items()
        if holds[strays].all() and holds.mean() ** strays.sum() < 1e-3
    ]
    rarest = min(shared, key=lambda phrase: situations[phrase].sum(), default=None)
    return rarest and f"With epsilon 0, every action that was not greedy came {rarest}."
