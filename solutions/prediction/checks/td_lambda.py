from collections.abc import Iterator

from numpy.random import Generator

from autograder.authoring import Call, Exercise
from autograder.rl.prediction_pictures import long_walk

from ..constant_alpha_mc import constant_alpha_mc
from ..mistakes.td_lambda import SLIPS, model
from ..td_lambda import td_lambda
from .episodic import add_episode_checks, on_the_long_walk
from .lessons import Draft, along, lesson_features, lessons
from .one_step import by_td0

exercise = Exercise(
    td_lambda,
    model=model,
    slips=SLIPS,
    features={
        "lam is 0": lambda *args: args[4] == 0,
        "lam is above 0": lambda *args: args[4] > 0,
        "lam is 1": lambda *args: args[4] == 1,
        "lam is below 1": lambda *args: args[4] < 1,
        **lesson_features(),
    },
)
add_episode_checks(exercise, lambda lesson, lam: (*lesson, lam), [0.5, 0.9, 0.35], [0.0, 1.0])


@exercise.check(public=True)
def long_traces(rng: Generator) -> Iterator[Call]:
    """Traces that grow large, and traces that last for hundreds of steps."""
    yield Call(*along([1, *[0] * 260, 2], "ordinary", 0.002, 1.0, rng), 1.0, slow=True)


@exercise.check(public=True, weight=2, picture=long_walk)
def walk(rng: Generator) -> Call:
    """The 19-state walk (Figure 12.6) with lambda = 0.8, on 5 recorded episodes."""
    return on_the_long_walk(rng, 5, 0.3, 1.0, 0.8)


@exercise.check(lessons(revisits=True), cases=6, weight=2)
def zero_is_td0(draft: Draft, rng: Generator) -> Call:
    """With lambda = 0 it is TD(0)."""
    lesson = draft(rng)
    return Call(*lesson, 0.0, gives=by_td0(lesson))


@exercise.check(lessons(), cases=6, weight=2)
def one_is_monte_carlo(draft: Draft, rng: Generator) -> Call:
    """With lambda = 1, and no state visited twice, it is constant-alpha Monte Carlo."""
    V, episode, alpha, gamma = lesson = draft(rng)
    return Call(*lesson, 1.0, gives=constant_alpha_mc(V.copy(), episode, alpha, gamma))
