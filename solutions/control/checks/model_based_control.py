import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Same
from autograder.rl.pictures import cliff_values
from autograder.rl.worlds import CLIFF_CELLS, CLIFF_GOAL, cliff

from ...common.numbers import STYLES, numbers, styles
from ..mistakes.model_based_control import SLIPS, Step, model
from ..model_based_control import model_based_control


class Data(NamedTuple):
    steps: list[Step]
    n_states: int
    n_actions: int

    @property
    def tries(self) -> Counter[tuple[int, int]]:
        return Counter(step[:2] for step in self.steps)

    def ending_in(self, state: int) -> "Data":
        return self._replace(steps=[(*s[:3], state, True) if s[4] else s for s in self.steps])


def planning(data: Data, gamma: float, **options: Any) -> Call:
    if gamma > 0.9:
        counting = [(state, action, 1.0, *rest) for state, action, _, *rest in data.steps]
        longest = model(counting, *data[1:], 1.0)  # type: ignore[arg-type]
        assert longest.max() <= 50, "the docstring promises that the model ends sooner"
    return Call(*data, gamma, **options)


def random_data(style: str, rng: Generator, complete: bool = True, own_exit: bool = False) -> Data:
    """Each pair that is tried sometimes ends the episode, so any gamma will do."""
    n_states, n_actions = rng.integers(2, 4, size=2).tolist()
    pairs = rng.permutation(list(itertools.product(range(n_states), range(n_actions)))).tolist()
    steps = []
    for state, action in pairs if complete else pairs[: len(pairs) * 2 // 3]:
        for index, reward in enumerate(numbers(style, rng, int(rng.integers(2, 4))).tolist()):
            to = n_states if own_exit and index == 0 else int(rng.integers(n_states))
            steps.append((state, action, reward, to, index == 0))
    return Data([steps[i] for i in rng.permutation(len(steps))], n_states + own_exit, n_actions)


def _of_data(holds: Callable[[Data], Any]) -> Callable[..., Any]:
    return lambda *args: holds(Data(*args[:3]))


_FEATURES: dict[str, Callable[[Data], Any]] = {
    "some action is never tried": lambda d: len(d.tries) < d.n_states * d.n_actions,
    "an action is tried more than once": lambda d: max(d.tries.values()) > 1,
    "the same step occurs twice": lambda d: len(set(d.steps)) < len(d.steps),
    "a step stays in its state": lambda d: any(s[0] == s[3] and not s[4] for s in d.steps),
    "some step is not terminated": lambda d: not all(step[4] for step in d.steps),
    "a terminated step leads to a state that is also visited": lambda d: any(
        step[4] and step[3] in {state for state, _ in d.tries} for step in d.steps
    ),
    "a reward is negative": lambda d: any(step[2] < 0 for step in d.steps),
    "a reward has a fraction": lambda d: any(step[2] % 1 for step in d.steps),
    "a reward is beyond ±100": lambda d: any(abs(step[2]) > 100 for step in d.steps),
    "there are several actions": lambda d: d.n_actions > 1,
    "the numbers of states and actions differ": lambda d: d.n_actions != d.n_states,
}

exercise = Exercise(
    model_based_control,
    tolerance=1e-4,
    model=model,
    slips=SLIPS,
    features={
        "gamma is below 1": lambda *args: args[3] < 1,
        "gamma is 1": lambda *args: args[3] == 1,
        "gamma is above 0": lambda *args: args[3] > 0,
        **{phrase: _of_data(holds) for phrase, holds in _FEATURES.items()},
    },
)
gammas = st.integers(20, 90).map(lambda percent: percent / 100)


@exercise.check(public=True)
def frequencies(rng: Generator) -> Iterator[Call]:
    """Each outcome of an action counts as often as it happened."""
    for style in "ordinary", "unrounded":
        data = random_data(style, rng, own_exit=True)
        yield planning(data._replace(steps=data.steps + data.steps[:5]), 0.6)


@exercise.check(public=True)
def endings(rng: Generator) -> Iterator[Call]:
    """After a terminated step, what follows is worth 0, even in a state that has a value."""
    return (planning(random_data(style, rng), 0.5) for style in ("ordinary", "negative"))


@exercise.check(public=True)
def untried(rng: Generator) -> Iterator[Call]:
    """An untried action is worth 0, and may be the best."""
    for style in "negative", "ordinary":
        yield planning(random_data(style, rng, complete=False, own_exit=True), 0.4)


def round_data() -> Iterator[Data]:
    shapes: list[tuple[list[tuple[int, int, int, bool]], int, int]] = [
        ([(0, 0, 1, True)], 2, 1),
        ([(0, 0, 1, True)] * 2, 2, 1),
        ([(0, 0, 1, False), (1, 0, 2, True)], 3, 1),
        ([(0, 0, 1, False), (1, 0, 0, True)], 2, 1),
        ([(0, 0, 1, False), (1, 1, 2, True)], 3, 2),
        ([(0, 0, 1, False), (1, 0, 2, True), (1, 1, 2, True)], 3, 2),
        ([(0, 0, 1, False), (0, 0, 2, True), (1, 0, 2, True)], 3, 1),
        ([(0, 0, 1, False), (0, 0, 1, False), (0, 0, 2, True), (1, 0, 2, True)], 3, 1),
        ([(0, 0, 1, False), (0, 0, 2, False), (1, 0, 3, True), (2, 1, 3, True)], 4, 2),
    ]
    for moves, *size in shapes:
        for rewards in itertools.product((1.0, -2.0), repeat=len(moves)):
            steps = [(s, a, r, to, end) for (s, a, to, end), r in zip(moves, rewards, strict=True)]
            yield Data(steps, *size)


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    return exercise.witnesses((*data, gamma) for data in round_data() for gamma in (0.5, 1.0))


def corner_calls(rng: Generator) -> Iterator[Call]:
    for style, gamma in zip(STYLES, itertools.cycle([1.0, 0.9, 0.0, 0.999])):
        yield planning(random_data(style, rng, complete=style != "thousands"), gamma, slow=True)
    size = float(rng.integers(2, 9))
    endless = [(0, 0, -size, 1, False), (0, 1, 1.0, 0, False), (1, 1, 3 * size, 0, False)]
    yield planning(Data(endless, 2, 2), 0.9, slow=True)


@exercise.check(public=True)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: thousands, tiny rewards, ties, extreme gamma, a task that never ends."""
    yield from corner_calls(rng)
    data = random_data("ordinary", rng)
    yield from (planning(data, gamma, slow=True) for gamma in (0.1, 0.3, 0.5, 0.7))


@exercise.check(public=True)
def long_horizon() -> Iterator[Call]:
    """Models that take nearly 50 steps to end, and one with over 255 tries of an action."""
    lingering = [(0, 0, 0.02, 0, False)] * 282 + [(0, 0, -0.5, 1, True)] * 6
    yield planning(Data([*lingering, (0, 1, 0.1, 1, True)], 2, 2), 1.0, slow=True)
    yield planning(Data([(s, 0, -1.5, s + 1, s == 29) for s in range(30)], 31, 1), 1.0, slow=True)


@exercise.check(public=True, weight=2, picture=cliff_values)
def on_the_cliff(rng: Generator) -> Call:
    """One try of each action on the cliff is enough to plan the shortest path."""
    world, steps = cliff(), []
    for state in set(range(CLIFF_GOAL)).difference(CLIFF_CELLS):
        for action in range(world.n_actions):
            next_state, reward, terminated = world.step(state, action, rng)
            steps.append((state, action, reward, next_state, terminated))
    return planning(Data(steps, world.n_states, world.n_actions), 0.9, slow=True)


@exercise.check(styles, gammas, cases=3)
def only_frequencies_matter(style: str, gamma: float, rng: Generator) -> Same:
    """Seeing every step twice, and in another order, changes nothing."""
    data = random_data(style, rng, own_exit=True)
    return Same(planning(data, gamma), planning(data._replace(steps=data.steps[::-1] * 2), gamma))


@exercise.check(styles, gammas, cases=3, weight=2)
def ending_ignores_what_follows(style: str, gamma: float, rng: Generator) -> Same:
    """It does not matter which state a terminated step leads to."""
    data = random_data(style, rng)
    return Same(planning(data.ending_in(0), gamma), planning(data.ending_in(1), gamma))


@exercise.check(styles, gammas, cases=4)
def untried_are_zero(style: str, gamma: float, rng: Generator) -> Call:
    """An action that no step took is worth 0."""
    data = random_data(style, rng, complete=False, own_exit=True)
    tried = np.zeros(data[1:], dtype=bool)
    tried[tuple(np.array(list(data.tries)).T)] = True
    return planning(data, gamma, gives=np.zeros(data[1:]), ignoring=tried)


@exercise.check(styles, cases=4)
def no_future(style: str, rng: Generator) -> Call:
    """With gamma 0, each action is worth its mean reward."""
    data = random_data(style, rng)
    means = np.zeros(data[1:])
    for state, action, reward, *_ in data.steps:
        means[state, action] += reward / data.tries[state, action]
    return planning(data, 0.0, gives=means)


@exercise.check(styles, cases=7, weight=2)
def undiscounted(style: str, rng: Generator) -> Call:
    """Generated experience without discounting."""
    return planning(random_data(style, rng, own_exit=True), 1.0)


@exercise.check(styles, gammas, st.booleans(), cases=10, weight=3)
def discounted(style: str, gamma: float, complete: bool, rng: Generator) -> Call:
    """Generated experience with discounting."""
    return planning(random_data(style, rng, complete, own_exit=True), gamma)


@exercise.check(weight=2)
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other numbers."""
    return corner_calls(rng)
