"""Test whether actions were drawn epsilon-greedily. `docs/control.md` derives the bound.

Whether a choice enters a test, and its chance there, must be settled before the choice is drawn.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..runtime.judge import Objection, Table

Mask = NDArray[np.bool_]
Indices = NDArray[np.int64]

EVIDENCE = 34.0
"""A right answer reaches this log-likelihood ratio, in one test at one tilt, with chance e^-34."""
DOUBT = 12.0
"""Enough to drop a mistake's name, since no name is better than a false one."""
TILTS = np.outer([-1, 1], 2 ** np.arange(-4, 3.5, 0.5)).ravel()
NOT_GREEDY = "an action that was not greedy"
AFTER_STAYING = "right after a step that stayed in its state"


class Tally(NamedTuple):
    event: str
    where: str
    trials: int
    hits: int
    expected: float
    """The sum of the event's chances."""
    at_least: bool = False
    """The chances are lower bounds, so only too few hits are evidence."""

    def objection(self) -> Objection:
        about = "at least about" if self.at_least else "about"
        among = f"of {self.trials} choices {self.where}".strip()
        return Objection(
            f"{self.event} in {about} {self.expected:.0f} {among}",
            f"{self.event} in {self.hits} of them",
        )


def implausible(tallies: list[Tally], threshold: float = EVIDENCE) -> Tally | None:
    """The first tally that chance does not explain."""
    trials, hits, expected, at_least = np.array([each[2:] for each in tallies], float).T[..., None]
    mean_chance = np.minimum(expected / np.maximum(trials, 1), 1)
    evidence = TILTS * hits - trials * np.log1p(mean_chance * np.expm1(TILTS))
    counts = (evidence >= threshold) & ((TILTS < 0) | (at_least == 0))
    return next((tallies[index] for index in np.flatnonzero(counts.any(axis=1))), None)


@dataclass(frozen=True, eq=False)
class Choices:
    """Choices in the order in which they were made: a row for each, a column for each action."""

    values: Table
    greedy: Mask
    actions: Indices
    progress: Table
    """The share of the run's episodes or calls that came before."""
    circumstances: Mapping[str, Mask]

    @cached_property
    def taken(self) -> Mask:
        return self._marking(self.actions)

    @cached_property
    def explored(self) -> Mask:
        return np.asarray(~self.greedy[self.taken])

    @cached_property
    def situations(self) -> dict[str, Mask]:
        return {
            "": np.ones(len(self.actions), dtype=bool),
            "in the first tenth of the run": self.progress < 0.1,
            "in the second half of the run": self.progress >= 0.5,
            "right after one that was not greedy": np.append(False, self.explored[:-1]),
            **self.circumstances,
        }

    def first_impossible(self, chance: Table, free: Mask) -> int | None:
        impossible = np.flatnonzero((chance[self.taken] <= 0) & ~free[self.taken])
        return int(impossible[0]) if impossible.size else None

    def fit(self, chance: Table, free: Mask) -> bool:
        """Whether a mistake that gives these chances may be named."""
        possible = self.first_impossible(chance, free) is None
        return possible and implausible(self.tallies(chance, free), DOUBT) is None

    def tallies(self, chance: Table, free: Mask) -> list[Tally]:
        """`chance` is each action's probability; where it is `free`, only a lower bound on it."""
        return list(self._tallies(chance, free))

    def _tallies(self, chance: Table, free: Mask) -> Iterator[Tally]:
        bound, ones = ~free, np.ones(free.shape[1])

        def by_choice(event: Mask) -> Table:
            return np.stack([event @ ones > 0, event[self.taken], (chance * event) @ ones], axis=1)

        def tally(event: str, where: str, sums: Table, at_least: bool = False) -> Tally:
            return Tally(event, where, int(sums[0]), int(sums[1]), float(sums[2]), at_least)

        def by_action(where: str, counted: Mask, at_least: bool) -> Iterator[Tally]:
            parts = np.array([counted, counted & self.taken, counted * chance])
            for action, sums in enumerate((np.ones(len(counted)) @ parts).T):
                yield tally(f"action {action}", where, sums, at_least)

        exploring = np.array(list(self.situations.values())) @ by_choice(~self.greedy & bound)
        overall, *in_situations = (
            tally(NOT_GREEDY, where, sums)
            for where, sums in zip(self.situations, exploring, strict=True)
        )
        yield overall
        yield from by_action("where it was not greedy" if free.any() else "", bound, False)
        yield from by_action("where it was greedy", free, True)
        yield from in_situations
        ends = np.isin(range(len(ones)), (0, len(ones) - 1))
        yield tally("the first or the last action", "", by_choice(ends & bound).sum(axis=0))
        for event, back, shift in (
            ("the same action as the time before", 1, 0),
            ("the same action as two times before", 2, 0),
            ("the action next after the previous one", 1, 1),
        ):
            echo = self._marking((np.roll(self.actions, back) + shift) % len(ones))
            echo[:back] = False
            yield tally(event, "", by_choice(echo & bound).sum(axis=0))

    def _marking(self, actions: Indices) -> Mask:
        return np.asarray(actions[:, np.newaxis] == np.arange(self.values.shape[1]))


def is_actions(output: Any, n_actions: int) -> bool:
    return (
        isinstance(output, np.ndarray)
        and output.ndim == 1
        and output.dtype.kind == "i"
        and bool(((output >= 0) & (output < n_actions)).all())
    )
