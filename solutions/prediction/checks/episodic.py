"""The checks that every rule for learning from one episode must pass."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Same
from autograder.rl.prediction_tasks import LONG_WALK
from autograder.rl.recorded import after_steps

from ...common.numbers import fractions
from .lessons import EXAMPLE, Draft, Lesson, corner_lessons, lessons, long_lessons, round_lessons

_Own = TypeVar("_Own")


def add_episode_checks(
    exercise: Exercise,
    arguments: Callable[[Lesson, _Own], tuple[Any, ...]],
    usual: Sequence[_Own],
    extreme: Sequence[_Own],
) -> None:
    """`arguments` makes a call's from a lesson and the exercise's own setting, such as n."""
    owns = st.sampled_from(usual)

    def call(lesson: Lesson, own: _Own, **options: Any) -> Call:
        return Call(*arguments(lesson, own), **options)

    @exercise.check(public=True)
    def distinct_states() -> Iterator[Call]:
        """An episode that visits no state twice, with and without discounting."""
        chain = EXAMPLE._replace(V=EXAMPLE.V * [1, 1, 1, 0], episode=EXAMPLE.episode[2:])
        return (call(chain._replace(gamma=gamma), usual[0]) for gamma in (1.0, 0.8, 0.4))

    @exercise.check(public=True)
    def revisits_and_endings() -> Iterator[Call]:
        """States may recur, and what follows the last step is worth 0 whatever V holds."""
        yield from (call(EXAMPLE, own) for own in (*usual, *extreme))
        yield from (call(EXAMPLE._replace(alpha=alpha), usual[0]) for alpha in (0.6, 0.1, 0.9))
        yield call(EXAMPLE._replace(gamma=0.55), usual[0])
        yield call(EXAMPLE.ending_in(0), usual[0])

    @exercise.check(public=True)
    def round_numbers() -> Iterator[Call]:
        """Small cases in round numbers."""
        pool = itertools.product(round_lessons(), (usual[0], *extreme[:1]))
        return exercise.witnesses(itertools.starmap(arguments, pool))

    def corner_calls(rng: Generator) -> Iterator[Call]:
        *shapes, distant = corner_lessons(rng)
        for lesson, own in zip(shapes, itertools.cycle((*usual, *extreme))):
            yield call(lesson, own, slow=True)
        for lesson in (*shapes[-6:], distant):
            yield call(lesson, usual[0], slow=True)
        yield call(distant, extreme[-1], slow=True)

    @exercise.check(public=True)
    def corners(rng: Generator) -> Iterator[Call]:
        """Corners: self-loops, zeros, rewards that cancel, thousands, extreme settings."""
        return corner_calls(rng)

    @exercise.check(public=True)
    def long_episodes(rng: Generator) -> Iterator[Call]:
        """Episodes of hundreds of steps, and of over a thousand."""
        return (call(lesson, usual[0], slow=True) for lesson in long_lessons(rng))

    @exercise.check(lessons(longest=1), owns, cases=5)
    def one_step(draft: Draft, own: _Own, rng: Generator) -> Call:
        """Generated episodes of one step."""
        return call(draft(rng), own)

    @exercise.check(lessons(gamma=st.just(1.0)), owns, cases=6, weight=2)
    def undiscounted(draft: Draft, own: _Own, rng: Generator) -> Call:
        """Generated episodes without discounting, that visit no state twice."""
        return call(draft(rng), own)

    @exercise.check(lessons(gamma=fractions), owns, cases=6, weight=2)
    def discounted(draft: Draft, own: _Own, rng: Generator) -> Call:
        """Generated episodes with discounting, that visit no state twice."""
        return call(draft(rng), own)

    @exercise.check(lessons(revisits=True, gamma=st.just(1.0)), owns, cases=6, weight=2)
    def revisits(draft: Draft, own: _Own, rng: Generator) -> Call:
        """Generated episodes without discounting, in which states recur."""
        return call(draft(rng), own)

    @exercise.check(lessons(revisits=True, gamma=fractions), owns, cases=4, weight=2)
    def ending_ignores_what_follows(draft: Draft, own: _Own, rng: Generator) -> Same:
        """It does not matter which state an episode ends in."""
        lesson = draft(rng)
        return Same(call(lesson, own), call(lesson.ending_in(0), own))

    @exercise.check()
    def generated_corners(rng: Generator) -> Iterator[Call]:
        """The corners again, with other numbers."""
        return corner_calls(rng)


def on_the_long_walk(rng: Generator, episodes: int, *settings: float) -> Call:
    walks = [(LONG_WALK.episode(rng),) for _ in range(episodes)]
    return Call(np.zeros(LONG_WALK.n_states), walks, *settings, via=after_steps, tolerance=1e-5)
