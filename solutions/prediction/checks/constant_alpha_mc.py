import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise
from autograder.rl.prediction_pictures import drive_changes, tracking
from autograder.rl.prediction_tasks import DRIVE_PREDICTIONS, drifting_target, drive_home
from autograder.rl.recorded import after_each_episode, after_steps

from ...common.numbers import fractions
from ..constant_alpha_mc import constant_alpha_mc
from ..mistakes.monte_carlo import BACKWARDS, CONSTANT_ALPHA_SLIPS, constant_alpha_model
from .episodic import add_episode_checks
from .lessons import lesson_features

exercise = Exercise(
    constant_alpha_mc,
    model=constant_alpha_model,
    slips=CONSTANT_ALPHA_SLIPS,
    variants=[BACKWARDS],
    features=lesson_features(),
)
add_episode_checks(exercise, lambda lesson, _: tuple(lesson), [None], [None])


@exercise.check(public=True, picture=drive_changes)
def the_drive_home() -> Call:
    """The drive home (Example 6.1): with alpha 1, each prediction becomes the time it took."""
    return Call(np.array(DRIVE_PREDICTIONS), drive_home(), 1.0, 1.0, gives=[43, 38, 23, 13, 3, 0])


@exercise.check(public=True, picture=tracking)
def drift(rng: Generator) -> Call:
    """A drifting target, over 80 recorded days."""
    days = [[(episode,)] for episode in drifting_target(80, rng)[1]]
    return Call(np.array([30.0, 0.0]), days, 0.2, 1.0, via=after_each_episode, tolerance=1e-5)


@exercise.check(fractions, st.integers(3, 9), cases=4)
def recency_weights(alpha: float, count: int, rng: Generator) -> Call:
    """Each later return shrinks the weight of all before it by 1 − alpha (equation 2.6)."""
    start, *returns = rng.uniform(-9, 9, count + 1).round(2).tolist()
    weights = alpha * (1 - alpha) ** np.arange(count)[::-1]
    value = (1 - alpha) ** count * start + weights @ returns
    days = [([(0, G, 1, True)],) for G in returns]
    return Call(
        np.array([start, 0.0]), days, alpha, 1.0, via=after_steps, gives=[value, 0], tolerance=1e-5
    )
