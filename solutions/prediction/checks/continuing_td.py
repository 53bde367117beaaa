from collections.abc import Iterator
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Same
from autograder.rl.prediction_pictures import ring_values
from autograder.rl.prediction_tasks import ring, stream
from autograder.rl.recorded import after_steps

from ...common.numbers import fractions
from ..continuing_td import continuing_td
from ..mistakes.continuing_td import SLIPS, model
from .lessons import (
    EXAMPLE,
    Draft,
    Lesson,
    corner_lessons,
    lesson_features,
    lessons,
    long_lessons,
    round_lessons,
)

exercise = Exercise(continuing_td, model=model, slips=SLIPS, features=lesson_features())


def _arguments(lesson: Lesson) -> tuple[Any, ...]:
    """The lesson as a stream. Without an end, its returns need a discount."""
    V, episode, alpha, gamma = lesson
    return V, [step[:3] for step in episode], alpha, gamma if gamma < 1 else 0.9


def streaming(lesson: Lesson, **options: Any) -> Call:
    return Call(*_arguments(lesson), **options)


@exercise.check(public=True)
def online() -> Iterator[Call]:
    """Each step learns from the values that the last one left, and the last step bootstraps."""
    for alpha in (0.3, 0.6, 0.1):
        for gamma in (0.8, 0.55):
            yield streaming(EXAMPLE._replace(alpha=alpha, gamma=gamma))


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    return exercise.witnesses(_arguments(each) for each in round_lessons() if each.gamma < 1)


@exercise.check(public=True)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: self-loops, zeros, thousands, extreme settings, and over a thousand steps."""
    return (streaming(each, slow=True) for each in (*corner_lessons(rng), *long_lessons(rng)))


@exercise.check(public=True, picture=ring_values)
def the_ring(rng: Generator) -> Call:
    """The ring, on 200 recorded steps."""
    return Call(np.zeros(8), stream(ring(), 200, rng), 0.2, 0.9, slow=True)


@exercise.check(lessons(gamma=st.just(0.0)), cases=4)
def myopic(draft: Draft, rng: Generator) -> Call:
    """With gamma 0, each value moves towards its step's reward."""
    return streaming(draft(rng))


@exercise.check(lessons(gamma=fractions), cases=6, weight=2)
def distinct_states(draft: Draft, rng: Generator) -> Call:
    """Generated streams that visit no state twice."""
    return streaming(draft(rng))


@exercise.check(lessons(revisits=True, gamma=fractions), cases=6, weight=2)
def revisits(draft: Draft, rng: Generator) -> Call:
    """Generated streams in which states recur."""
    return streaming(draft(rng))


@exercise.check(lessons(revisits=True, gamma=fractions), cases=5, weight=2)
def in_pieces(draft: Draft, rng: Generator) -> Same:
    """A stream gives the same result in one call as in several."""
    V, steps, *settings = whole = _arguments(draft(rng).ending_in(0))
    pieces = [(steps[start : start + 2],) for start in range(0, len(steps), 2)]
    return Same(Call(*whole), Call(V, pieces, *settings, via=after_steps, tolerance=1e-5))


@exercise.check()
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other numbers."""
    return map(streaming, corner_lessons(rng))
