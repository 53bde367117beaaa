"""The error models of `incremental_mc` and `constant_alpha_mc`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.authoring import Slip
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.numbers import Table
from . import sections
from .borrowed import Parts, changed, discount_of, gamma_slips, mover, moving_slips, picked
from .episodes import (
    STALE_VALUES,
    STEP_SLIPS,
    TABLE_SLIPS,
    Values,
    credited,
    first_visits,
    handing_back,
    last_visits,
    starting,
    updated,
)
from .returns import FIRST_RETURN_REUSED, RETURN_SLIPS, returns_of

BACKWARDS = {"backwards": True}


def _returns(values: Values, episode: Episode, gamma: float, parts: Parts) -> Values:
    following = values[episode[-1][2]] if "bootstraps_at_end" in parts else 0.0
    return returns_of(episode, gamma, parts, following)


def constant_alpha_model(
    V: Table, episode: Episode, alpha: float, gamma: float, **parts: Any
) -> Any:
    values, steps = starting(V, episode, parts)
    discount, move = discount_of(parts, alpha, gamma), mover(parts, alpha, gamma)
    returns = _returns(values, steps, discount, parts)

    if "pooled" in parts:
        states = np.array([step[0] for step in steps])
        for state in set(states):
            values[state] = move(values[state], np.array(returns)[states == state].mean())
        return handing_back(values, V, episode, parts)

    def update(t: int, old: float, table: Values) -> float:
        if "one_step" in parts:
            _, reward, next_state, terminated = steps[t]
            return move(old, reward + (0.0 if terminated else discount * table[next_state]))
        return old if "skips_zero" in parts and not returns[t] else move(old, returns[t])

    return handing_back(updated(values, steps, update, parts), V, episode, parts)


def incremental_model(
    V: Table, counts: NDArray[np.int64], episode: Episode, gamma: float, **parts: Any
) -> Any:
    values, steps = starting(V, episode, parts)
    if "drops_repeats" in parts:
        steps = [steps[t] for t in first_visits(steps)]
    returns = _returns(values, steps, discount_of(parts, 1.0, gamma), parts)
    new = np.zeros_like(counts) if "forgets_counts" in parts else counts.copy()
    times = parts.get("times", first_visits)(steps)
    for t in sorted(set(range(len(steps))) - set(times)) if "counts_ahead" in parts else ():
        new[steps[t][0]] += 1
    for t in times:
        state = credited(steps[t], parts)
        if "skips_zero" in parts and not returns[t]:
            continue
        new[state] += 1
        step = parts["rate"](new[state], new) if "rate" in parts else 1 / new[state]
        if "zero_is_unset" in parts and not values[state]:
            step = 1.0
        value = mover(parts, step, gamma)(values[state], returns[t])
        values[state] = parts["store"](value) if "store" in parts else value
    if "counted" in parts:
        new = parts["counted"](new, counts, steps)
    if "wipes_guesses" in parts:
        values = np.where(new > 0, values, 0.0).tolist()
    table = handing_back(values, V, episode, parts)
    return parts["pair"](table, new) if "pair" in parts else (table, new)


def _not_among(earlier: Callable[[int], slice]) -> Callable[[Episode], list[int]]:
    def times(episode: Episode) -> list[int]:
        states = [step[0] for step in episode]
        return [t for t, state in enumerate(states) if state not in states[earlier(t)]]

    return times


_SHARED = [
    *RETURN_SLIPS,
    Slip(
        "bootstraps-past-terminal",
        "Your returns include the value of the state that the last step leads to. After the last "
        "step there is nothing more to earn, whatever the table holds.",
        reading.ENDINGS,
        bootstraps_at_end=True,
    ),
    Slip(
        "skips-zero-return",
        "You make no update when a return is exactly 0. That is a sample like any other.",
        reading.TRUTH,
        skips_zero=True,
    ),
]

CONSTANT_ALPHA_SLIPS = [
    *_SHARED,
    *gamma_slips("the rest of the return", with_alpha=True),
    *moving_slips(),
    *TABLE_SLIPS,
    *STEP_SLIPS,
    FIRST_RETURN_REUSED,
    changed(STALE_VALUES, forms=STALE_VALUES.forms[:1], reread=reading.DOCSTRING),
    Slip(
        "visits-pooled",
        "You move a state once, towards the mean of its returns. Here each visit makes an update "
        "of its own.",
        sections.VISITS,
        pooled=True,
    ),
    Slip(
        "td-for-monte-carlo",
        "Your target is the reward plus the next state's estimate: that is TD(0). Monte Carlo "
        "waits for the return that really followed.",
        "Sutton & Barto §6.1: equation 6.1 against equation 6.2.",
        one_step=True,
    ),
]

INCREMENTAL_SLIPS = [
    *_SHARED,
    *gamma_slips("the rest of the return", with_alpha=False),
    *(
        changed(slip, message=slip.message.replace("α", "1/n"))
        for slip in picked(
            moving_slips(),
            "error-sign-flipped",
            "old-value-not-subtracted",
            "old-value-outside-bracket",
            "assigns-the-increment",
            "old-value-counted-twice",
        )
    ),
    *(slip for slip in TABLE_SLIPS if slip.id not in ("returns-nothing", "wrong-shape")),
    Slip(
        "every-visit",
        "You use every visit to a state. Only its first in each episode counts here.",
        sections.VISITS,
        common=True,
        times=lambda episode: range(len(episode)),
    ),
    Slip(
        "last-visit",
        "You use a state's last visit in the episode. Going backwards, the visit that you meet "
        "first is the one that happened last.",
        sections.VISITS,
        common=True,
        times=last_visits,
    ),
    Slip(
        "first-visit-test-off",
        "To tell whether a visit is the first, you look at the wrong stretch of the episode. It "
        "is first if none of the steps before it starts from that state.",
        "Python's slices: `[:t]` stops just before t, and `[:-1]` counts from the end.",
        times=[
            _not_among(lambda t: slice(t - 1)),
            _not_among(lambda t: slice(max(t - 1, 0))),
            _not_among(lambda t: slice(max(t - 1, 0), t)),
            _not_among(lambda t: slice(1, t)),
            _not_among(lambda t: slice(t + 1)),
        ],
    ),
    Slip(
        "zero-value-is-unset",
        "You take a value of 0 to mean that a state has no returns yet. A mean can be 0: only the "
        "count tells.",
        reading.TRUTH,
        zero_is_unset=True,
    ),
    Slip(
        "guesses-wiped",
        "A state whose count is still 0 loses its guess, as when V is rebuilt from totals. States "
        "that are not visited keep their values.",
        reading.DOCSTRING,
        wipes_guesses=True,
    ),
    Slip(
        "first-visits-missed",
        "A state that is visited only at the very start or end of the episode gets no update. "
        "Check where your loop starts and ends, and what is indented inside it.",
        reading.DOCSTRING,
        times=[
            lambda episode: first_visits(episode[:-1]),
            lambda episode: first_visits(episode)[1:],
            lambda episode: [0],
        ],
    ),
    Slip(
        "repeat-visits-lose-rewards",
        "You pass over repeat visits altogether. They make no update, but their rewards are "
        "still part of the earlier visits' returns.",
        sections.VISITS,
        drops_repeats=True,
    ),
    Slip(
        "counts-every-visit",
        "Your counts rise at every visit, though only first visits give a return. A count says "
        "how many returns the mean is over.",
        sections.MEANS,
        counts_ahead=[True, None],
        counted=[
            None,
            lambda new, old, steps: old + np.bincount([s[0] for s in steps], minlength=len(old)),
        ],
    ),
    Slip(
        "count-off-by-one",
        "You divide by a count that is one off. The divisor is the number of returns in the new "
        "mean, this one included.",
        sections.MEANS,
        rate=[
            lambda n, counts: 1 / (n + 1),
            lambda n, counts: 1 / (n - 1),
            lambda n, counts: 1 / max(n - 1, 1),
        ],
    ),
    Slip(
        "step-is-not-one-over-n",
        "Your step size is not always 1 over the state's own count: it is fixed, bounded, or "
        "shared between states. Only 1/n keeps all the returns equally weighted.",
        sections.MEANS,
        rate=[
            *(lambda n, counts, by=by: by for by in (1.0, 0.5, 0.1)),
            *(
                lambda n, counts, least=least: max(1 / n, least)
                for least in (0.1, 0.05, 0.01, 1e-3)
            ),
            lambda n, counts: 1 / counts.sum(),
            lambda n, counts: 1 // n,
        ],
    ),
    Slip(
        "ignores-given-counts",
        "You count from 0 again, so the earlier returns are forgotten. Go on from `counts`.",
        sections.MEANS,
        forgets_counts=True,
    ),
    Slip(
        "counts-not-updated",
        "The counts that you return have not risen, so the next episode would get the wrong step.",
        sections.MEANS,
        counted=lambda new, old, steps: old,
    ),
    Slip(
        "not-the-pair",
        "You must return both V and the counts, in that order, even if you change them in place.",
        reading.DOCSTRING,
        pair=[lambda V, counts: V, lambda V, counts: (counts, V), lambda V, counts: None],
    ),
]
