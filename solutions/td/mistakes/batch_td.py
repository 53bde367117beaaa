"""The error model of `batch_td`. It works on lists: the build runs it many thousand times."""

import math
import operator
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Slip, Unpredictable
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.batch_slips import (
    BATCH_SLIPS,
    FINAL_STATES_MESSAGE,
    as_read,
    final_states,
    with_returns,
)
from ...common.result_slips import RESULT_SLIPS, finished
from ...common.step_slips import error_slips
from ...common.target_slips import discount_slips, ending_slips
from ...common.update_rule import Backup, backup_rule

Values = list[float]
Sweep = Callable[[Values, list[Episode], Backup], Values]
_LONGEST = 2000


def model(
    episodes: list[Episode],
    n_states: int,
    alpha: float,
    gamma: float,
    tol: float,
    max_sweeps: int,
    **parts: Any,
) -> Any:
    episodes = as_read(episodes, n_states, parts)
    if "first_visit" in parts:
        episodes = with_returns(episodes, gamma, parts["first_visit"])
    backup, sweep = backup_rule(parts, alpha, gamma), parts.get("sweep", _summed)
    divisors = parts["divisors"](episodes, n_states) if "divisors" in parts else None
    size = parts.get("size", lambda change, V, alpha: max(map(abs, change)))
    below = parts.get("below", operator.lt)
    V, change = [parts.get("start", 0.0)] * n_states, [0.0] * n_states
    for count in range(parts["sweeps"](max_sweeps) if "sweeps" in parts else max_sweeps):
        increments = sweep(V, episodes, backup)
        if divisors:
            increments = list(map(operator.truediv, increments, divisors))
        change = list(map(operator.add, increments, change)) if "carries" in parts else increments
        moved = _each_increment(V, episodes, backup) if "unsummed" in parts else change
        converged = below(size(moved, V, alpha), tol)
        if converged and "skips_last_sweep" in parts:
            break
        V = list(map(operator.add, V, change))
        if not abs(sum(V)) < 1e30 or count == _LONGEST:
            raise Unpredictable
        if "store" in parts:
            V = parts["store"](V, episodes)
        if converged:
            break
    else:
        if "gives_up" in parts:
            return None
    return finished(np.array(change if "returns_change" in parts else V, dtype=float), parts)


SKIPS_LAST_SWEEP = {"skips_last_sweep": True}


def _summed(V: Values, episodes: list[Episode], backup: Backup) -> Values:
    change = [0.0] * len(V)
    for episode in episodes:
        for state, reward, next_state, terminated in episode:
            old = V[state]
            change[state] += backup(old, reward, V[next_state], terminated) - old
    return change


def _each_increment(V: Values, episodes: list[Episode], backup: Backup) -> Values:
    steps = (step for episode in episodes for step in episode)
    return [backup(V[at], reward, V[to], end) - V[at] for at, reward, to, end in steps] or [0.0]


def _reading_new(old_value: bool, next_value: bool) -> Sweep:
    """A sweep that reads one value or both from the table that it is writing."""

    def sweep(V: Values, episodes: list[Episode], backup: Backup) -> Values:
        new = V.copy()
        olds, nexts = new if old_value else V, new if next_value else V
        for episode in episodes:
            for state, reward, next_state, terminated in episode:
                old = olds[state]
                new[state] += backup(old, reward, nexts[next_state], terminated) - old
        return list(map(operator.sub, new, V))

    return sweep


def _per_episode(V: Values, episodes: list[Episode], backup: Backup) -> Values:
    new = V
    for episode in episodes:
        new = list(map(operator.add, new, _summed(new, [episode], backup)))
    return list(map(operator.sub, new, V))


def _last_of_each_state(episode: Episode) -> Episode:
    return list({step[0]: step for step in episode}.values())


def _credits_next_state(V: Values, episodes: list[Episode], backup: Backup) -> Values:
    change = [0.0] * len(V)
    for episode in episodes:
        for state, reward, next_state, terminated in episode:
            change[next_state] += backup(V[state], reward, V[next_state], terminated) - V[state]
    return change


def _visits(episodes: list[Episode], n_states: int) -> list[int]:
    visits = Counter(step[0] for episode in episodes for step in episode)
    return [visits[state] or 1 for state in range(n_states)]


def _zero_at_final_states(V: Values, episodes: list[Episode]) -> Values:
    final = final_states(episodes)
    return [0.0 if state in final else value for state, value in enumerate(V)]


def _ending_at_final_states(episodes: list[Episode]) -> list[Episode]:
    final = final_states(episodes)
    return [[(*step[:3], step[2] in final) for step in episode] for episode in episodes]


_RULE_SLIPS = [
    *ending_slips("V(s′)"),
    *discount_slips("V(s)", "V(s′)"),
    *error_slips("V(s)", "V(s′)"),
]
# These describe what is stored after one update, which a sweep never does.
_NOT_IN_A_BATCH = {"terminal-step-overwrites", "terminal-step-forgets-old-value"}

SLIPS = [
    *(slip for slip in _RULE_SLIPS if slip.id not in _NOT_IN_A_BATCH),
    *BATCH_SLIPS,
    *RESULT_SLIPS,
    Slip(
        "updates-during-sweep",
        "Your values change while a sweep is still under way, so later transitions see what "
        "earlier ones did. A sweep measures every increment against the V that it began with.",
        reading.BATCH,
        common=True,
        sweep=[
            _reading_new(True, True),
            _per_episode,
            _reading_new(True, False),
            _reading_new(False, True),
        ],
    ),
    Slip(
        "old-and-new-are-one-array",
        "Your old and new V are the same array under two names. So updates act at once, the "
        "change looks like 0, and you stop after one sweep.",
        reading.VIEWS,
        sweep=_reading_new(True, True),
        below=lambda size, tol: True,
    ),
    Slip(
        "averages-increments",
        "You average the increments. A sweep sums them, so a state that is seen more often moves "
        "further.",
        reading.BATCH,
        common=True,
        divisors=[
            _visits,
            lambda episodes, n_states: [len(episodes) or 1] * n_states,
            lambda episodes, n_states: [sum(map(len, episodes)) or 1] * n_states,
        ],
    ),
    Slip(
        "repeated-states-overwrite",
        "When a state occurs more than once, only its last increment counts. `=` in place of "
        "`+=` does that, and so does `a[indices] += x` with repeated indices.",
        "NumPy's `add.at`, on why an indexed `+=` does not accumulate.",
        read=[
            lambda episodes: [_last_of_each_state([s for each in episodes for s in each])],
            lambda episodes: list(map(_last_of_each_state, episodes)),
        ],
    ),
    Slip(
        "increments-not-reset",
        "The sums of increments are not cleared between sweeps, so each sweep adds all the "
        "earlier ones again.",
        reading.BATCH,
        carries=True,
    ),
    Slip(
        "updates-next-state",
        "You add each increment to `next_state`. It belongs to the state that the step began in.",
        reading.TD_ERROR,
        sweep=_credits_next_state,
    ),
    Slip(
        "bootstraps-from-same-state",
        "Your target reads V at `state`, not at `next_state`.",
        reading.TD_ERROR,
        read=lambda episodes: [[(at, r, at, end) for at, r, _, end in each] for each in episodes],
    ),
    Slip(
        "final-states-are-zero",
        FINAL_STATES_MESSAGE,
        reading.ENDINGS,
        store=[_zero_at_final_states, None],
        read=[None, _ending_at_final_states],
    ),
    Slip(
        "starts-away-from-zero",
        "Your V does not start at 0.",
        reading.DOCSTRING,
        start=[0.5, 1.0],
    ),
    Slip(
        "integer-table",
        "V is an array of integers, so every change loses its fraction.",
        reading.DTYPES,
        store=[lambda V, episodes: list(map(math.trunc, V)), None],
        blend=[None, lambda old, target, alpha, reward: old + math.trunc(alpha * (target - old))],
        final_blend=[
            None,
            lambda old, target, alpha, reward: old + math.trunc(alpha * (target - old)),
        ],
    ),
    Slip(
        "signed-stop",
        "Your stopping test keeps the sign of the changes, so values that are still falling look "
        "as if they had settled.",
        reading.DOCSTRING,
        common=True,
        size=[
            lambda change, V, alpha: max(change),
            lambda change, V, alpha: abs(max(change)),
            lambda change, V, alpha: -min(change),
            lambda change, V, alpha: sum(change),
            lambda change, V, alpha: abs(sum(change)),
        ],
    ),
    Slip(
        "stops-on-another-measure",
        "You compare `tol` with a total, an average or a relative change. The rule is about the "
        "largest absolute change of any one state.",
        reading.DOCSTRING,
        size=[
            lambda change, V, alpha: sum(map(abs, change)),
            lambda change, V, alpha: math.hypot(*change),
            lambda change, V, alpha: sum(map(abs, change)) / len(V),
            lambda change, V, alpha: max(
                abs(c) - 1e-5 * abs(v) for c, v in zip(change, V, strict=True)
            ),
            lambda change, V, alpha: max(map(abs, change)) / max(1.0, *map(abs, V)),
        ],
    ),
    Slip(
        "stops-on-single-increment",
        "You compare `tol` with the increments one by one. The rule is about a state's change "
        "over the whole sweep, which is their sum.",
        reading.DOCSTRING,
        unsummed=True,
        size=lambda increments, V, alpha: max(map(abs, increments)),
    ),
    Slip(
        "stops-on-one-state",
        "You stop as soon as one state has settled. All of them must have.",
        reading.DOCSTRING,
        size=[
            lambda change, V, alpha: min(map(abs, change)),
            lambda change, V, alpha: abs(change[-1]),
        ],
    ),
    Slip(
        "stops-on-error-not-change",
        "You compare `tol` with the TD errors before they are scaled by α. The rule is about the "
        "change in V.",
        reading.DOCSTRING,
        size=lambda change, V, alpha: max(map(abs, change)) / alpha,
    ),
    Slip(
        "ignores-tol",
        "`tol` does not decide when you stop: you go on after the changes have fallen below it, "
        "or use a threshold of your own.",
        reading.DOCSTRING,
        below=[lambda size, tol, own=own: size < own for own in (0, 1e-6, 1e-4, 1e-3)],
    ),
    Slip(
        "stop-test-reversed",
        "You stop while the change is still above `tol`, and go on when it is below.",
        reading.DOCSTRING,
        below=operator.gt,
    ),
    Slip(
        "stops-after-first-sweeps",
        "You always stop after the first sweep or two. Is `return` inside the loop, or do you "
        "compare V with itself?",
        reading.BATCH,
        sweeps=[lambda limit: 1, lambda limit: min(limit, 2)],
    ),
    Slip(
        "one-sweep-short",
        "When `max_sweeps` ends the run, your result is one sweep short.",
        "Python's `range`: how many numbers it gives.",
        sweeps=lambda limit: limit - 1,
    ),
    Slip(
        "one-sweep-extra",
        "When `max_sweeps` ends the run, you have made one sweep too many.",
        "Counting from 0: `<` against `<=`.",
        sweeps=lambda limit: limit + 1,
    ),
    Slip(
        "ignores-max-sweeps",
        "`max_sweeps` does not decide how many sweeps you may make: you have no limit, or one of "
        "your own.",
        reading.DOCSTRING,
        sweeps=[
            lambda limit: 10**9,
            lambda limit: 1000,
            lambda limit: min(limit, 100),
            lambda limit: min(limit, 1000),
        ],
    ),
    Slip(
        "returns-only-on-convergence",
        "When `max_sweeps` runs out first, your function returns None.",
        reading.DOCSTRING,
        gives_up=True,
    ),
    Slip(
        "returns-the-change",
        "You return the last sweep's increments, not V.",
        reading.DOCSTRING,
        returns_change=True,
    ),
]
