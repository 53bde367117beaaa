"""What the rules that take a table through one episode share, and the slips made in it."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Slip
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.numbers import Table
from ...common.result_slips import RESULT_SLIPS, finished
from . import sections
from .borrowed import Parts

Values = list[float]
Update = Callable[[int, float, Values], float]
"""(time, old value, the table to bootstrap from) -> new value"""
_CAPS = (100, 200, 256, 500, 1000)


def starting(V: Table, episode: Episode, parts: Parts) -> tuple[Values, Episode]:
    values = parts["start"](V.tolist(), episode) if "start" in parts else V.tolist()
    return values, parts["read"](episode) if "read" in parts else episode


def times_of(episode: Episode, parts: Parts) -> list[int]:
    """The steps that make an update, in order."""
    times: list[int] = parts.get("times", _every_step)(episode)
    return times[::-1] if "backwards" in parts else times


def handing_back(values: Values, V: Table, episode: Episode, parts: Parts) -> Any:
    table = np.array(values, dtype=float)
    return finished(parts["hand_back"](table, V, episode) if "hand_back" in parts else table, parts)


def credited(step: tuple[int, float, int, bool], parts: Parts) -> int:
    """The state that learns from a step."""
    return step[2] if "credits_next_state" in parts else step[0]


def updated(values: Values, episode: Episode, update: Update, parts: Parts) -> Values:
    """One update for each step. `stale` names what is read from the table as it first was."""
    stale, before = parts.get("stale", ()), values.copy()
    olds, nexts = (before if name in stale else values for name in ("old", "next"))
    for t in times_of(episode, parts):
        state = credited(episode[t], parts)
        old = olds[state]
        new = update(t, old, nexts)
        if "old" in stale and "overwrites" not in stale:
            new += values[state] - old
        values[state] = parts["store"](new) if "store" in parts else new
    return values


def _every_step(episode: Episode) -> list[int]:
    return list(range(len(episode)))


def first_visits(episode: Episode) -> list[int]:
    return sorted({episode[t][0]: t for t in reversed(_every_step(episode))}.values())


def last_visits(episode: Episode) -> list[int]:
    return sorted({step[0]: t for t, step in enumerate(episode)}.values())


def _where(holds: Callable[..., Any]) -> Callable[[Episode], list[int]]:
    return lambda episode: [t for t, step in enumerate(episode) if holds(*step)]


def _wiped(table: Any, episode: Episode) -> Any:
    table[episode[-1][2]] = 0.0
    return table


def _visited_only(table: Table, V: Table, episode: Episode) -> Table:
    return np.where(np.isin(range(len(V)), [step[0] for step in episode]), table, 0.0)


TABLE_SLIPS = [
    Slip(
        "ignores-given-values",
        "You start from a table of zeros. V holds what has been learnt so far: go on from it.",
        reading.DOCSTRING,
        start=lambda values, episode: [0.0] * len(values),
    ),
    Slip(
        "loses-other-entries",
        "States that are not visited come back as 0. They keep the values that they had.",
        reading.VIEWS,
        hand_back=_visited_only,
    ),
    Slip(
        "returns-old-table",
        "The table that you return has not changed. Did the new values go into a copy, or into a "
        "plain variable?",
        reading.VIEWS,
        hand_back=lambda table, V, episode: V,
    ),
    Slip(
        "returns-the-change",
        "You return how much the values changed, not the values.",
        reading.DOCSTRING,
        hand_back=lambda table, V, episode: table - V,
    ),
    Slip(
        "wipes-last-state",
        "You write 0 into the table where the last step leads. That state may be in ordinary "
        "use: leave its value alone.",
        reading.ENDINGS,
        start=[_wiped, None],
        hand_back=[None, lambda table, V, episode: _wiped(table, episode)],
    ),
    Slip(
        "integer-table",
        "Your values pass through integers, and lose their fractions.",
        reading.DTYPES,
        start=[lambda values, episode: list(map(math.trunc, values)), None],
        store=math.trunc,
    ),
    Slip(
        "rounds-new-value",
        "You round each new value. Small updates vanish that way: round only to print.",
        reading.DTYPES,
        store=[lambda value, digits=digits: round(value, digits) for digits in (4, 2, 3)],
    ),
    Slip(
        "clips-value",
        "You keep the values within bounds. They may be negative, or in the thousands.",
        reading.DOCSTRING,
        store=[
            lambda value, low=low, high=high: min(max(value, low), high)
            for low, high in ((-1, 1), (0, math.inf), (-100, 100), (-1000, 1000))
        ],
    ),
    Slip(
        "own-step-limit",
        "You use only so many steps, and lose the rest. There may be over a thousand, and all of "
        "them count.",
        reading.DOCSTRING,
        read=[
            lambda episode, part=part: episode[part]
            for cap in _CAPS
            for part in (slice(cap), slice(-cap, None))
        ],
    ),
    Slip(
        "updates-next-state",
        "You change the value of `next_state`. An update belongs to the state that the step "
        "began in.",
        reading.DOCSTRING,
        credits_next_state=True,
    ),
    *RESULT_SLIPS,
]

STEP_SLIPS = [
    Slip(
        "steps-missed",
        "Some steps make no update. Check where your loop starts and ends, and what is indented "
        "inside it.",
        reading.DOCSTRING,
        times=[
            lambda episode, part=part: _every_step(episode)[part]
            for part in (slice(-1), slice(1, None), slice(1), slice(-1, None))
        ],
    ),
    Slip(
        "skips-self-loop",
        "You make no update when a step stays in its state. Such a step teaches as much as any "
        "other.",
        reading.DOCSTRING,
        times=_where(lambda state, reward, next_state, terminated: state != next_state),
    ),
    Slip(
        "skips-zero-reward",
        "You make no update when the reward is 0. What comes after it still carries news.",
        reading.TRUTH,
        times=_where(lambda state, reward, next_state, terminated: reward),
    ),
    Slip(
        "one-update-per-state",
        "A state that recurs gets one update only, as in first-visit Monte Carlo, or when "
        "each update overwrites the last, as `V[states] += ...` does with repeated indices. Here "
        "every visit makes one.",
        sections.VISITS,
        common=True,
        times=[first_visits, last_visits],
    ),
]

STALE_VALUES = Slip(
    "uses-stale-values",
    "Your updates read the table as it was before the first step, as if they were all made at "
    "once. Here each one works from the values that the last one left.",
    sections.ONLINE,
    common=True,
    stale=[("old", "next"), ("next",), ("old",), ("old", "next", "overwrites")],
)

RUNS_BACKWARDS = Slip(
    "runs-backwards",
    "You go through the steps from the last to the first. An online method learns in the order "
    "in which things happen.",
    sections.ONLINE,
    backwards=True,
)
