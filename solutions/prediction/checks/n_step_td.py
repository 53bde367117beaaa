from collections.abc import Iterator

from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise
from autograder.rl.prediction_pictures import long_walk

from ..constant_alpha_mc import constant_alpha_mc
from ..mistakes.n_step_td import SLIPS, model
from ..n_step_td import n_step_td
from .episodic import add_episode_checks, on_the_long_walk
from .lessons import Draft, along, lesson_features, lessons
from .one_step import by_td0

exercise = Exercise(
    n_step_td,
    model=model,
    slips=SLIPS,
    features={
        "n is 1": lambda V, episode, alpha, gamma, n: n == 1,
        "n is above 1": lambda V, episode, alpha, gamma, n: n > 1,
        "the episode is longer than n": lambda V, episode, alpha, gamma, n: len(episode) > n,
        "the episode is shorter than n": lambda V, episode, alpha, gamma, n: len(episode) < n,
        "the episode has at least n steps": lambda V, episode, alpha, gamma, n: len(episode) >= n,
        **lesson_features(),
    },
)
add_episode_checks(exercise, lambda lesson, n: (*lesson, n), [2, 3, 4], [1, 5, 6, 40])


@exercise.check(public=True)
def long_windows(rng: Generator) -> Iterator[Call]:
    """An n in the hundreds, in an episode that is longer still."""
    lesson = along(rng.integers(5, size=281).tolist(), "ordinary", 0.02, 0.998, rng)
    yield Call(*lesson, 270, slow=True)


@exercise.check(public=True, weight=2, picture=long_walk)
def walk(rng: Generator) -> Call:
    """The 19-state walk (Example 7.1) with n = 4, on 6 recorded episodes."""
    return on_the_long_walk(rng, 6, 0.4, 1.0, 4)


@exercise.check(lessons(revisits=True), cases=6, weight=2)
def one_step_is_td0(draft: Draft, rng: Generator) -> Call:
    """With n = 1 it is TD(0)."""
    lesson = draft(rng)
    return Call(*lesson, 1, gives=by_td0(lesson))


@exercise.check(lessons(revisits=True), st.sampled_from([0, 1, 7, 500]), cases=6, weight=2)
def large_n_is_monte_carlo(draft: Draft, spare: int, rng: Generator) -> Call:
    """With an n that reaches the end of the episode, it is constant-alpha Monte Carlo."""
    V, episode, alpha, gamma = lesson = draft(rng)
    expected = constant_alpha_mc(V.copy(), episode, alpha, gamma)
    return Call(*lesson, len(episode) + spare, gives=expected)
