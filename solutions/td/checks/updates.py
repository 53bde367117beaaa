"""The checks that the three one-step updates share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Function, Same, Slip

from ...common.numbers import fractions
from ..mistakes.updates import Following, Step, update
from .steps import Draft, corner_steps, one_change_at_a_time, round_steps, steps

# A right answer may use up its tolerance at every step of recorded experience.
RECORDED_TOLERANCE = 1e-4

_FEATURES: dict[str, Callable[[Step], Any]] = {
    "terminated is true": lambda s: s.terminated,
    "terminated is false": lambda s: not s.terminated,
    "next_state equals state": lambda s: s.next_state == s.state,
    "next_state differs from state": lambda s: s.next_state != s.state,
    "gamma is below 1": lambda s: s.gamma < 1,
    "gamma is 1": lambda s: s.gamma == 1,
    "gamma is 0": lambda s: s.gamma == 0,
    "gamma is above 0": lambda s: s.gamma > 0,
    "alpha is 1": lambda s: s.alpha == 1,
    "alpha is below 1": lambda s: s.alpha < 1,
    "alpha is below 0.01": lambda s: s.alpha < 0.01,
    "the reward is 0": lambda s: s.reward == 0,
    "the reward is not 0": lambda s: s.reward != 0,
    "the reward is negative": lambda s: s.reward < 0,
    "the reward is positive": lambda s: s.reward > 0,
    "state is 0": lambda s: s.state == 0,
    "next_state is 0": lambda s: s.next_state == 0,
    "next_state is the last state": lambda s: s.next_state == len(s.table) - 1,
    "the old value is 0": lambda s: s.table[s.here] == 0,
    "the old value is not 0": lambda s: s.table[s.here] != 0,
    "the next state's values are all negative": lambda s: s.table[s.next_state].max() < 0,
    "some number is beyond ±100": lambda s: max(np.abs(s.table).max(), abs(s.reward)) > 100,
    "all numbers are within ±0.001": lambda s: max(np.abs(s.table).max(), abs(s.reward)) < 1e-3,
    "the table has one state": lambda s: len(s.table) == 1,
    "the table has over 100 states": lambda s: len(s.table) > 100,
}
_ACTION_FEATURES: dict[str, Callable[[Step], Any]] = {
    "action is 0": lambda s: s.action == 0,
    "the table is not square": lambda s: s.table.shape[0] != s.table.shape[1],
    "there is one action": lambda s: s.table.shape[1] == 1,
    "there are several actions": lambda s: s.table.shape[1] > 1,
    "the best next actions are tied": lambda s: (
        (s.table[s.next_state] == s.table[s.next_state].max()).sum() > 1
    ),
}


class Update:
    """One of the three updates: its exercise, and how a Step becomes a call of it."""

    def __init__(
        self,
        reference: Function,
        takes: Sequence[str],
        following: Following,
        slips: Sequence[Slip],
        features: dict[str, Callable[[Step], Any]],
    ) -> None:
        """`takes` are the fields of Step that the function takes, in order."""
        self.ndim = 2 if "action" in takes else 1
        self._takes = takes
        self._following = following
        # Arguments that the function does not take are read from a 0 put after the others.
        self._positions = [takes.index(f) if f in takes else len(takes) for f in Step._fields]
        features = _FEATURES | (_ACTION_FEATURES if self.ndim == 2 else {}) | features
        self.exercise = Exercise(
            reference,
            model=lambda *args, **parts: update(self._step(args), following, parts),
            slips=slips,
            features={
                phrase: lambda *args, holds=holds: holds(self._step(args))
                for phrase, holds in features.items()
            },
        )
        self._add_public_checks()
        self._add_properties()
        self._add_comparisons()

    def arguments(self, step: Step) -> tuple[Any, ...]:
        return tuple(getattr(step, field) for field in self._takes)

    def call(self, step: Step, **options: Any) -> Call:
        return Call(*self.arguments(step), **options)

    def _step(self, args: tuple[Any, ...]) -> Step:
        return Step._make(map((*args, 0).__getitem__, self._positions))

    def _add_public_checks(self) -> None:
        check, call, ndim = self.exercise.check, self.call, self.ndim
        table = np.array([[1.3, -0.4, 0.2], [2.1, 4.7, -3.2], [-0.6, -1.9, -2.8], [0.9, 0.3, 1.1]])
        example = Step(table if ndim == 2 else table[:, 0], 0, 1, 1.7, 1, 0, False, 0.3, 0.8)

        @check(public=True)
        def ordinary_steps() -> Iterator[Call]:
            """The visited entry moves towards the reward plus the discounted next value."""
            yield call(example)
            yield call(example._replace(state=3, reward=-2.6, next_state=2, next_action=2))
            yield call(example._replace(state=2, action=0, next_state=0, gamma=1.0))
            yield call(example._replace(state=1, next_state=3, alpha=1.0, gamma=0.0))
            yield call(example._replace(state=1, next_state=1, next_action=1))

        @check(public=True)
        def last_steps() -> Iterator[Call]:
            """After a terminated step, what follows is worth 0."""
            yield call(example._replace(terminated=True))
            yield call(example._replace(state=2, reward=-0.35, next_state=2, terminated=True))

        @check(public=True)
        def round_numbers() -> Iterator[Call]:
            """Small cases in round numbers."""
            return self.exercise.witnesses(map(self.arguments, round_steps(ndim)))

        @check(public=True)
        def corners(rng: Generator) -> Iterator[Call]:
            """Corners: self-loops, zeros, thousands, extreme alpha and gamma, odd table sizes."""
            for step in (*corner_steps(ndim, rng), *one_change_at_a_time(ndim, rng)):
                yield call(step, slow=True)

    def _add_properties(self) -> None:
        check, call, ndim = self.exercise.check, self.call, self.ndim

        @check(steps(ndim), cases=12)
        def only_visited_entry(draft: Draft, rng: Generator) -> Call:
            """Only the visited entry moves."""
            step = draft(rng)
            visited = np.zeros(step.table.shape, dtype=bool)
            visited[step.here] = True
            return call(step, gives=step.table, ignoring=visited)

        @check(steps(ndim, terminated=True, stays=False, gamma=fractions), cases=6, weight=2)
        def ending_ignores_what_follows(draft: Draft, rng: Generator) -> Same:
            """A terminal step ignores where it leads."""
            step = draft(rng)
            return Same(call(step), call(step._replace(next_state=step.state)))

        @check(steps(ndim, terminated=False), cases=10)
        def fixed_point(draft: Draft, rng: Generator) -> Call:
            """A value that already equals its target stays put."""
            step = draft(rng)
            reward = step.table[step.here] - step.gamma * self._following(step.table, step)
            return call(step._replace(reward=float(reward)), gives=step.table)

        @check(steps(ndim, alpha=st.just(1.0), gamma=st.just(0.0)), cases=8)
        def full_step(draft: Draft, rng: Generator) -> Call:
            """With alpha 1 and gamma 0, the entry becomes the reward."""
            step = draft(rng)
            table = step.table.copy()
            table[step.here] = step.reward
            return call(step, gives=table)

    def _add_comparisons(self) -> None:
        check, call, ndim = self.exercise.check, self.call, self.ndim

        @check(steps(ndim, terminated=False, stays=False, gamma=st.just(1.0)), cases=12, weight=2)
        def undiscounted(draft: Draft, rng: Generator) -> Call:
            """Generated steps without discounting."""
            return call(draft(rng))

        @check(steps(ndim, terminated=False, stays=False, gamma=fractions), cases=14, weight=2)
        def discounted(draft: Draft, rng: Generator) -> Call:
            """Generated steps with discounting."""
            return call(draft(rng))

        @check(steps(ndim, terminated=True), cases=12, weight=2)
        def terminal(draft: Draft, rng: Generator) -> Call:
            """Generated steps that end the episode."""
            return call(draft(rng))

        @check()
        def generated_corners(rng: Generator) -> Iterator[Call]:
            """The corners again, with other numbers."""
            return map(call, corner_steps(ndim, rng))
