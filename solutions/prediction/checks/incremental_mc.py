from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring import Call, Exercise
from autograder.rl.pictures import walk_learning
from autograder.rl.prediction_tasks import averaging
from autograder.rl.worlds import random_walk

from ...common.batches import Draft, batches
from ...common.numbers import gammas
from ..incremental_mc import incremental_mc
from ..mistakes.monte_carlo import INCREMENTAL_SLIPS, incremental_model
from .episodic import add_episode_checks
from .lessons import Lesson, lesson_features

exercise = Exercise(
    incremental_mc,
    model=incremental_model,
    slips=INCREMENTAL_SLIPS,
    features={
        "a count is above 0": lambda V, counts, episode, gamma: counts.any(),
        "a count is 0": lambda V, counts, episode, gamma: not counts.all(),
        "a count is over 100": lambda V, counts, episode, gamma: counts.max() > 100,
        **lesson_features(lambda V, counts, episode, gamma: Lesson(V, episode, 1.0, gamma)),
    },
    idle=[lambda V, counts, episode, gamma: (V, counts)],
)


def _arguments(lesson: Lesson, counts: tuple[int, ...]) -> tuple[Any, ...]:
    return lesson.V, np.resize(counts, len(lesson.V)), lesson.episode, lesson.gamma


add_episode_checks(
    exercise, _arguments, [(1, 3, 2), (4, 9, 1, 6), (24, 2)], [(0,), (2400, 255), (0, 5, 0)]
)


@exercise.check(public=True, weight=2, picture=walk_learning)
def walk(rng: Generator) -> Call:
    """The five-state random walk, on 100 recorded episodes."""
    walks = [random_walk().episode(rng) for _ in range(100)]
    return Call(7, walks, 1.0, via=averaging, tolerance=1e-5)


@exercise.check(batches(), gammas, cases=5, weight=2)
def equals_the_mean(draft: Draft, gamma: float, rng: Generator) -> Iterator[Call]:
    """After each episode, a value is the plain mean of its first-visit returns so far."""
    episodes, n_states = draft(rng)
    returns: list[list[float]] = [[] for _ in range(n_states)]
    means = []
    for episode in episodes:
        states = [step[0] for step in episode]
        for state in set(states):
            rest = episode[states.index(state) :]
            returns[state].append(sum(gamma**k * step[1] for k, step in enumerate(rest)))
        means.append([fmean(own or [0.0]) for own in returns])
    yield Call(n_states, episodes, gamma, via=averaging, gives=means, tolerance=1e-5)
