"""Mistakes that a single run proves. Judges name these, so `check.py` does too."""

from collections.abc import Sequence

import numpy as np

from .choices import EVIDENCE, Choices, Mask
from .replay import Replay, is_close, near_best, replays, shows_targets, value_used

_MANY = 100


def prefers_one_end(choices: Choices, epsilon: float) -> bool:
    """Whether, with many actions all tied, it explores rightly and otherwise takes the same one."""
    greedy = choices.greedy
    if not (greedy.all() and greedy.shape[1] > 2 and 0 < epsilon < 1):
        return False
    ends = np.eye(greedy.shape[1])[[0, -1]]
    chances = (greedy * (epsilon / greedy.shape[1] + (1 - epsilon) * end) for end in ends)
    return any(choices.fit(each, ~greedy) for each in chances)


def in_exploring(choices: Choices, epsilon: float) -> tuple[str, ...]:
    """With epsilon 1, every choice shows how the code explores."""
    greedy, n_actions = choices.greedy, choices.greedy.shape[1]
    several = greedy.sum(axis=1) > 1
    # If the greedy action stood at one end, leaving out either would look the same.
    if epsilon != 1 or n_actions < 4 or (~several & greedy[:, 1:-1].any(axis=1)).sum() < _MANY:
        return ()
    free = several[:, np.newaxis] & np.ones_like(greedy)
    ends = np.eye(n_actions, dtype=bool)[[0, -1]]
    for name, left_out in (
        ("exploration-skips-greedy", greedy),
        *(("action-never-explored", end) for end in ends),
    ):
        if choices.fit((~left_out & ~free) / (n_actions - 1), free):
            return (name,)
    return ("epsilon-decays",) * fades([choices], EVIDENCE)


def fades(runs: Sequence[Choices], threshold: float) -> bool:
    """For runs with epsilon 1. The values play no part, so only a falling epsilon makes a trend."""
    explored = [run.explored[run.greedy.sum(axis=1) == 1] for run in runs]
    gains = (sum(_fall(each, cut) for each in explored) for cut in 3 ** np.r_[2:7])
    return max(gains) > threshold + len(runs)


def _fall(explored: Mask, cut: int) -> float:
    """The log-likelihood gained by letting the rate fall after the first `cut` choices."""

    def likelihood(part: Mask) -> float:
        return float(sum(n * np.log(n / len(part)) for n in np.bincount(part) if n))

    early, late = explored[:cut], explored[cut:]
    if not late.size or early.mean() <= late.mean():
        return 0.0
    return likelihood(early) + likelihood(late) - likelihood(explored)


def in_targets(replayed: Replay, on_policy: bool) -> tuple[str, ...]:
    """For a run whose table does not follow from its steps."""
    record = replayed.record
    if shows_targets(record.run) and _draws_for_target(replayed):
        return ("redraws-action" if on_policy else "draws-next-action",)
    telling = record.run["epsilon"] * len(record.steps) > 5 * _MANY and not record.truncations
    if not telling or replays(record, not on_policy)[0].wrong.any():
        return ()
    return ("uses-best-next-action" if on_policy else "uses-action-taken",)


def _draws_for_target(replayed: Replay) -> bool:
    """Whether targets use a draw from the ε-greedy policy that is not the action then taken."""
    record = replayed.record
    firsts = np.flatnonzero(record.begins_episode & (record.columns[5] == 0))
    rows = np.array([replayed.ahead[index] for index in firsts.tolist()])
    used = is_close(rows, np.array([[value_used(record, index)] for index in firsts.tolist()]))
    if len(firsts) < _MANY or not used.any(axis=1).all():
        return False
    greedy, taken = near_best(rows), used[np.arange(len(firsts)), record.actions[firsts + 1]]
    explored = (~(used & greedy).any(axis=1)).sum()
    due = record.run["epsilon"] * (~greedy).mean(axis=1).sum()
    repeats = record.actions[firsts] == record.actions[firsts + 1]
    return bool(not taken.all() and not repeats.all() and abs(explored - due) < 3.5 * np.sqrt(due))
