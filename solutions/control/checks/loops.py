"""The checks that `sarsa` and `q_learning` share."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Function, Slip
from autograder.rl.control_pictures import learnt_table, table_and_rewards
from autograder.rl.drivers import one_action, play
from autograder.rl.env import Env

from . import scripts
from .scripts import BOTH, TERMINATED, TRUNCATED, along, episode, scripted

Run = tuple[str, int, float, float, float]
"""(task, episodes, alpha, gamma, epsilon)"""

SMALL: list[Run] = [
    ("tolls", 3, 0.5, 0.5, 1.0),
    ("tolls", 6, 0.5, 0.5, 0.0),
    ("prizes", 6, 0.5, 0.5, 1.0),
    ("prizes", 30, 0.5, 0.5, 0.5),
    ("chain", 15, 0.25, 0.75, 0.5),
]
SELF_LOOPS: list[Run] = [("walls", 10, 0.5, 0.5, 0.5), ("walls", 40, 0.75, 0.875, 0.0)]
ENDINGS: list[Run] = [
    ("ring", 20, 0.5, 0.75, 0.5),
    ("costly ring", 15, 0.75, 1.0, 0.25),
    ("ring", 10, 1.0, 0.0, 0.0),
]
# Replaying SARSA tries each action after each truncation, so the timed ring has few episodes.
TRUNCATIONS: list[Run] = [
    ("timed ring", 4, 0.5, 0.5, 0.5),
    ("fan", 40, 0.5, 0.75, 0.0),
    ("fan", 240, 0.5, 0.75, 0.5),
]
GREEDY: list[Run] = [("close arms", 100, 1.0, 1.0, 0.0), ("chain", 150, 0.5, 0.75, 0.0)]
EXPLORING: list[Run] = [
    ("five arms", 1200, 0.5, 1.0, 1.0),
    # The greedy action is rare here, so even a slowly falling epsilon stands out.
    ("fifty arms", 1300, 1.0, 1.0, 1.0),
    ("chain", 60, 0.25, 0.75, 1.0),
    ("chain", 250, 0.25, 0.75, 0.5),
    ("empty arms", 100, 0.5, 1.0, 1.0),
    # The best values tie, or all add up to 0, although no value is 0.
    ("twin arms", 250, 1.0, 1.0, 0.4),
    ("balanced arms", 250, 1.0, 1.0, 0.4),
    # A floor on epsilon shows here, as does a coarse coin, or a change late in an episode.
    ("treadmill", 1, 0.5, 0.5, 0.002),
    # One long episode, which is both the first and the last.
    ("windy", 1, 0.5, 0.875, 1.0),
]
OTHER_GREEDY: list[Run] = [GREEDY[0], ("chain", 60, 0.75, 1.0, 0.0)]
OTHER_EXPLORING: list[Run] = [("five arms", 400, 0.5, 1.0, 1.0), ("chain", 160, 0.5, 0.9, 0.3)]


def _plays_and_learns_nothing(env: Env, episodes: int, *_: Any) -> Any:
    for _episode in range(episodes):
        env.reset()
        while not any(env.step(env.action_space.sample())[2:4]):
            pass
    return np.zeros((env.observation_space.n, env.action_space.n))


def loop_exercise(
    reference: Function, model: Function, slips: list[Slip], judge: Function, explain: Function
) -> Exercise:
    exercise = Exercise(
        reference,
        model=model,
        slips=slips,
        features=scripts.FEATURES,
        idle=[_plays_and_learns_nothing],
        explain=explain,
    )
    _add_scripted_checks(exercise)
    _add_replayed_checks(exercise, judge)
    return exercise


def _add_scripted_checks(exercise: Exercise) -> None:
    paths = [[1, 2, 3], [0, 1, 2, 3], [2, 0, 0, 1, 3], [0, 2, 1, 3]]

    @exercise.check(public=True)
    def updates(rng: Generator) -> Iterator[Call]:
        """With one action: each step moves its entry towards the TD target."""
        yield scripted(along(paths, [TERMINATED], "ordinary", rng), 0.3, 0.8, slow=False)
        yield scripted(along(paths[:3], [TERMINATED], "negative", rng), 0.7, 0.6, slow=False)

    @exercise.check(public=True)
    def endings(rng: Generator) -> Iterator[Call]:
        """With one action: termination drops the next value, and truncation keeps it."""
        circles = [[0, 1, 2], [2, 1, 0], [1, 0, 1]]
        for last in TERMINATED, TRUNCATED, BOTH:
            script = along(circles, [TERMINATED, last, last], "ordinary", rng)
            yield scripted(script, 0.4, 0.7, slow=False)

    @exercise.check(public=True, weight=0.5)
    def round_numbers() -> Iterator[Call]:
        """With one action: small cases in round numbers."""
        calls = exercise.witnesses(scripts.round_scripts(), via=one_action)
        return (Call(*call.args, via=one_action) for call in calls)

    @exercise.check(public=True, weight=0.5)
    def corners(rng: Generator) -> Iterator[Call]:
        """With one action: thousands, tiny and zero rewards, extreme alpha and gamma."""
        for style, alpha, gamma in [
            ("negative thousands", 0.9, 1.0),
            ("thousands", 1.0, 0.999),
            ("tiny", 0.6, 0.9),
            ("whole, with ties and zeros", 0.5, 0.9),
            ("unrounded", 0.003, 0.0),
        ]:
            yield scripted(along(paths, [TERMINATED], style, rng), alpha, gamma)

    @exercise.check(public=True, weight=0.5)
    def long_episode() -> Call:
        """With one action: an episode of several hundred steps is played to its end."""
        long = episode([step % 3 for step in range(880)] + [3], [-1.0] * 880)
        return scripted([long, episode([0, 3], [2.0])], 0.1, 0.9)

    @exercise.check()
    def gains(rng: Generator) -> Iterator[Call]:
        """With one action: positive rewards, and no state twice in an episode."""
        for gamma in 1.0, 0.9, 0.6, 0.3:
            straight = [[*rng.permutation(3), 3] for _ in range(3)]
            yield scripted(along(straight, [TERMINATED], "unrounded", rng), 0.2, gamma)

    @exercise.check(weight=1.5)
    def undiscounted(rng: Generator) -> Iterator[Call]:
        """With one action: generated episodes without discounting."""
        return scripts.generated([TERMINATED], True, False, rng)

    @exercise.check(weight=1.5)
    def discounted(rng: Generator) -> Iterator[Call]:
        """With one action: generated episodes with discounting."""
        return scripts.generated([TERMINATED], True, True, rng)

    @exercise.check(weight=1.5)
    def any_ending(rng: Generator) -> Iterator[Call]:
        """With one action: generated episodes that end in every way, in any state."""
        return scripts.generated([TERMINATED, TRUNCATED, BOTH], False, True, rng)


def _add_replayed_checks(exercise: Exercise, judge: Function) -> None:
    def played(runs: Sequence[Run], rng: Generator | None = None) -> Iterator[Call]:
        """With `rng`, under another seed and a slightly smaller alpha."""
        for task, episodes, alpha, gamma, epsilon in runs:
            # The shortest call is the one shown, so long runs get long seeds.
            seed = 10**6 + episodes if task in ("cliff", "windy", "fan") else len(task) % 3
            if rng is not None:
                seed = int(rng.integers(10**8, 10**9))
                alpha = alpha if alpha == 1 else round(alpha * rng.uniform(0.8, 1), 3)
            settings = {"episodes": episodes, "alpha": alpha, "gamma": gamma, "epsilon": epsilon}
            yield Call({"task": task, **settings, "seed": seed}, via=play, judge=judge)

    @exercise.check(public=True, weight=1.5)
    def small_worlds() -> Iterator[Call]:
        """With several actions: the table follows from the steps that were taken."""
        return played(SMALL + SELF_LOOPS)

    @exercise.check(public=True)
    def endings_in_play() -> Iterator[Call]:
        """Episodes that end in ordinary states, or are truncated."""
        return played(ENDINGS + TRUNCATIONS)

    @exercise.check(public=True)
    def greedy() -> Iterator[Call]:
        """With epsilon 0, every action is greedy for the current table."""
        return played(GREEDY)

    @exercise.check(public=True)
    def exploring() -> Iterator[Call]:
        """Every action is explored with probability epsilon / n, from start to end."""
        return played(EXPLORING)

    @exercise.check(public=True, picture=learnt_table)
    def windy() -> Iterator[Call]:
        """The windy gridworld (Example 6.5)."""
        return played([("windy", 4, 0.5, 1.0, 0.1)])

    @exercise.check(public=True, picture=table_and_rewards)
    def cliff() -> Iterator[Call]:
        """The cliff (Example 6.6)."""
        return played([("cliff", 30, 0.5, 1.0, 0.1)])

    @exercise.check(weight=3)
    def other_small_worlds(rng: Generator) -> Iterator[Call]:
        """The small worlds, with other luck."""
        return played(SMALL + SELF_LOOPS, rng)

    @exercise.check(weight=1.5)
    def other_endings(rng: Generator) -> Iterator[Call]:
        """Endings and truncations, with other luck."""
        return played(ENDINGS + TRUNCATIONS, rng)

    @exercise.check(weight=1.5)
    def other_greedy(rng: Generator) -> Iterator[Call]:
        """Greedy play, with other settings."""
        return played(OTHER_GREEDY, rng)

    @exercise.check(weight=2)
    def other_exploring(rng: Generator) -> Iterator[Call]:
        """Exploration, with other settings."""
        return played(OTHER_EXPLORING, rng)

    @exercise.check(weight=1.5)
    def discounted_gridworlds(rng: Generator) -> Iterator[Call]:
        """The cliff and the windy gridworld, with discounting."""
        return played([("cliff", 4, 0.5, 0.95, 0.2), ("windy", 1, 0.5, 0.9, 0.2)], rng)
