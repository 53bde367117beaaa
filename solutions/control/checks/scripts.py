"""Scripts for an env with one action. There a loop's table is the same however it chooses."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from numpy.random import Generator

from autograder.authoring import Call
from autograder.rl.drivers import Script, one_action

from ...common.numbers import STYLES, numbers

Steps = list[tuple[int, float, int, bool, bool]]
Ending = tuple[bool, bool]
TERMINATED, TRUNCATED, BOTH = (True, False), (False, True), (True, True)


def episode(path: Sequence[int], rewards: Sequence[float], ending: Ending = TERMINATED) -> Steps:
    flags = [(False, False)] * (len(path) - 2) + [ending]
    return [
        (int(path[t]), float(rewards[t]), int(path[t + 1]), *flags[t]) for t in range(len(flags))
    ]


def scripted(script: Script, alpha: float, gamma: float, slow: bool = True) -> Call:
    return Call(*arguments(script, alpha, gamma), via=one_action, slow=slow)


def arguments(script: Script, alpha: float, gamma: float) -> tuple[Any, ...]:
    n_states = 1 + max(max(step[0], step[2]) for steps in script for step in steps)
    return script, n_states, alpha, gamma


def along(
    paths: Sequence[Sequence[int]], endings: Sequence[Ending], style: str, rng: Generator
) -> Script:
    return [
        episode(path, numbers(style, rng, len(path)).tolist(), ending)
        for path, ending in zip(paths, itertools.cycle(endings))
    ]


def generated(
    endings: Sequence[Ending], own_exit: bool, discounted: bool, rng: Generator
) -> Iterator[Call]:
    """One script in each style of numbers."""
    for style in STYLES:
        paths = [[*rng.permutation(3), *rng.integers(3, size=n)] for n in (1, 2, 1, 3)]
        paths = [[*path, 3] if own_exit else path for path in paths]
        alpha, gamma = (rng.integers(15, 90, size=2) / 100).tolist()
        yield scripted(along(paths, endings, style, rng), alpha, gamma if discounted else 1.0)


def round_scripts() -> Iterator[tuple[Any, ...]]:
    """Small scripts in round numbers, from which each slip's counterexample is picked."""
    shapes = [[[0, 1]], [[0, 1], [0, 1]], [[1, 2], [0, 1]], [[0, 1, 2]], [[1, 0, 1, 2]]]
    shapes += [[[1, 2], [0, 1, 2]], [[0, 0, 0, 1]], [[0, 1], [0, 1], [1, 0, 2]]]
    for paths, reward, ending, gamma in itertools.product(
        shapes, (1.0, -2.0), (TERMINATED, TRUNCATED, BOTH), (0.5, 1.0)
    ):
        script = [episode(path, [reward] * len(path)) for path in paths[:-1]]
        yield arguments([*script, episode(paths[-1], [reward] * 3, ending)], 0.5, gamma)


def _any_step(holds: Callable[..., Any]) -> Callable[..., bool]:
    return lambda script, *_: any(holds(*step) for steps in script for step in steps)


def _ends_in_ordinary_state(script: Script, *_: Any, **__: Any) -> bool:
    visited = {step[0] for steps in script for step in steps}
    return any(steps[-1][3] and steps[-1][2] in visited for steps in script)


FEATURES: dict[str, Callable[..., Any]] = {
    "an episode is truncated": _any_step(lambda s, r, to, terminated, truncated: truncated),
    "a step is both terminated and truncated": _any_step(lambda s, r, to, a, b: a and b),
    "an episode terminates in a state that is also visited": _ends_in_ordinary_state,
    "a step stays in its state": _any_step(lambda state, r, to, *_: state == to),
    "a reward is negative": _any_step(lambda s, reward, *_: reward < 0),
    "a reward is 0": _any_step(lambda s, reward, *_: reward == 0),
    "a reward is beyond ±100": _any_step(lambda s, reward, *_: abs(reward) > 100),
    "there are several episodes": lambda script, *_: len(script) > 1,
    "there are over 100 episodes": lambda script, *_: len(script) > 100,
    "an episode has several steps": lambda script, *_: max(map(len, script)) > 1,
    "an episode has over 100 steps": lambda script, *_: max(map(len, script)) > 100,
    "gamma is below 1": lambda script, n_states, alpha, gamma: gamma < 1,
    "gamma is 0": lambda script, n_states, alpha, gamma: gamma == 0,
    "alpha is below 1": lambda script, n_states, alpha, gamma: alpha < 1,
}
