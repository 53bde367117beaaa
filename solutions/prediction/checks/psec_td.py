import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder.authoring import Call, Exercise, Same
from autograder.rl.pictures import ab_values
from autograder.rl.prediction_pictures import grid_values
from autograder.rl.prediction_tasks import (
    Decision,
    decisions,
    model_of,
    psec_gridworld,
    uniform_policy,
    without_choices,
)
from autograder.rl.worlds import World, ab_batch

from ...common.batches import BATCH_FEATURES, Batch, Draft, along, batches, corner_batches
from ...common.numbers import Table, fractions, gammas, numbers, styles
from ..mistakes.psec_td import SLIPS, model
from ..policy_evaluation import policy_evaluation
from ..psec_td import psec_td
from .features import GAMMA_FEATURES, about
from .models import random_policy

# The slowest right answer sweeps, and works each weight out again in every sweep.
_TO_SWEEP = 6


class Logged(NamedTuple):
    episodes: list[list[Decision]]
    policy: Table

    @property
    def tries(self) -> Table:
        tries = np.zeros_like(self.policy)
        for state, action, *_ in itertools.chain(*self.episodes):
            tries[state, action] += 1
        return tries

    @property
    def steps_to_end(self) -> float:
        """On average, from the state where that takes longest: the value of earning 1 a step."""
        counting = [[(s, a, 1.0, to, end) for s, a, _, to, end in each] for each in self.episodes]
        return float(psec_td(counting, self.policy, 1.0).max())


def with_actions(batch: Batch, n_actions: int, rng: Generator, every: bool = False) -> Logged:
    """With `every`, one-step episodes are added until each visited state has tried each action."""
    episodes = [
        [(s, int(rng.integers(n_actions)), r, to, end) for s, r, to, end in each]
        for each in batch.episodes
    ]
    if every:
        pairs = itertools.product(batch.visits, range(n_actions))
        episodes += [
            [(*pair, round(rng.uniform(-5, 5), 2), batch.n_states - 1, True)] for pair in pairs
        ]
    logged = Logged(episodes, random_policy(rng, batch.n_states, n_actions))
    return logged if logged.steps_to_end <= 30 else with_actions(batch, n_actions, rng, every)


def correcting(logged: Logged, gamma: float, **options: Any) -> Call:
    assert logged.steps_to_end <= 100, "the docstring promises that the model ends sooner"
    return Call(*logged, gamma, **options)


def bandit(counts: tuple[int, ...], rewards: tuple[float, ...], *policy: float) -> Logged:
    """One state, whose actions all end the episode."""
    episodes = [[(0, a, rewards[a], 0, True)] for a, n in enumerate(counts) for _ in range(n)]
    return Logged(episodes, np.array([policy]))


def _of_steps(holds: Callable[..., Any]) -> Callable[..., Any]:
    return lambda episodes, policy, gamma: holds(
        [[(step[0], *step[2:]) for step in each] for each in episodes], len(policy)
    )


def _leaves_untried(logged: Logged) -> bool:
    tries = logged.tries
    return bool(logged.policy[(tries == 0) & tries.any(axis=1, keepdims=True)].any())


_FEATURES: dict[str, Callable[[Logged], Any]] = {
    "a visited state has an action that was never tried": _leaves_untried,
    "there are several actions": lambda x: x.policy.shape[1] > 1,
    "the policy is not uniform": lambda x: np.ptp(x.policy) > 0,
    "the policy gives an action the chance 0": lambda x: not x.policy.all(),
    "the model takes over 10 steps to end": lambda x: x.steps_to_end > 10,
}

exercise = Exercise(
    psec_td,
    tolerance=1e-4,
    model=model,
    slips=SLIPS,
    features={
        **about(lambda episodes, policy, gamma: Logged(episodes, policy), _FEATURES),
        **about(lambda episodes, policy, gamma: gamma, GAMMA_FEATURES),
        **{phrase: _of_steps(holds) for phrase, holds in BATCH_FEATURES.items()},
    },
)

EXAMPLE = Logged(
    [
        [
            (0, 0, 1.3, 1, False),
            (1, 1, -0.4, 0, False),
            (0, 0, 2.1, 0, False),
            (0, 1, 0.8, 1, True),
        ],
        [(1, 1, -3.2, 1, False), (1, 0, 0.6, 0, False), (0, 0, 1.7, 0, True)],
    ],
    np.array([[0.3, 0.7], [0.55, 0.45]]),
)


@exercise.check(public=True)
def weights() -> Iterator[Call]:
    """Each action counts as much as the policy says, however often it was tried."""
    yield correcting(bandit((3, 1), (1.0, 0.0), 0.5, 0.5), 1.0, gives=[0.5])
    yield from (correcting(EXAMPLE, gamma) for gamma in (1.0, 0.8, 0.55, 0.3))


@exercise.check(public=True)
def untried_actions() -> Iterator[Call]:
    """An action that was never tried counts as worth 0, and so does an unvisited state."""
    yield correcting(bandit((2, 0), (1.0, 0.0), 0.5, 0.5), 1.0, gives=[0.5])
    policy = np.array([[0.3, 0.6, 0.1], [0.5, 0.25, 0.25], [0.2, 0.2, 0.6]])
    yield from (correcting(EXAMPLE._replace(policy=policy), gamma) for gamma in (0.9, 0.6))


@exercise.check(public=True)
def round_numbers() -> Iterator[Call]:
    """Small cases in round numbers."""
    on, back, stay = (0, 0, 1.0, 1, False), (1, 0, 2.0, 0, True), (0, 0, 1.0, 0, False)
    leave = (0, 1, 4.0, 1, True)
    shapes = [
        [[leave]],
        [[on, back]],
        [[stay, leave]],
        [[on, back], [leave]],
        [[stay, stay, leave]],
        [[stay, leave], [leave]],
        [[stay, on, back]],
    ]
    policies = [[[1.0], [1.0]], [[0.5, 0.5], [0.5, 0.5]], [[0.25, 0.75], [0.5, 0.5]]]
    return exercise.witnesses(
        (episodes, np.array(policy), gamma)
        for episodes, policy, gamma in itertools.product(shapes, policies, (1.0, 0.5))
        if max(step[1] for each in episodes for step in each) < len(policy[0])
    )


def corner_calls(rng: Generator) -> Iterator[Call]:
    settings = itertools.cycle([(2, 0.9), (3, 1.0), (1, 0.5), (2, 0.0), (2, 0.999), (4, 0.7)])
    for batch, (n_actions, gamma) in zip(corner_batches(rng), settings, strict=False):
        yield correcting(with_actions(batch, n_actions, rng), gamma, slow=True)
    yield correcting(EXAMPLE._replace(policy=np.array([[0.0, 1.0], [1.0, 0.0]])), 0.9, slow=True)
    size = float(rng.integers(2, 50))
    # Rewards that cancel; indices that run together; an action that the policy seldom takes.
    cancelling = [[(0, 0, reward, 1, False), (1, 1, 3.0, 0, True)] for reward in (size, -size)]
    yield correcting(EXAMPLE._replace(episodes=cancelling), 0.9, slow=True)
    steps = [(1, 11, size, 11, False), (11, 1, 2.0, 11, False), (11, 1, -7.0, 1, False)]
    yield correcting(
        Logged([[*steps, (1, 0, 5.0, 0, True)]], random_policy(rng, 12, 12)), 1.0, slow=True
    )
    yield correcting(bandit((1, 2), (size / 100, 9000.0), 0.99999, 0.00001), 1.0, slow=True)


@exercise.check(public=True)
def corners(rng: Generator) -> Iterator[Call]:
    """Corners: self-loops, repeats, chances of 0, thousands, extreme gamma."""
    return corner_calls(rng)


@exercise.check(public=True)
def large(rng: Generator) -> Iterator[Call]:
    """An action tried once in over a thousand steps, and a long episode."""
    yield correcting(bandit((1050, 1), (0.5, -6.0), 0.6, 0.4), 1.0, slow=True)
    long = along([rng.integers(3, size=1051).tolist()], 3, "ordinary", rng)
    episode: list[Any] = [(step[0], int(step[3]), *step[1:]) for step in long.steps]
    yield correcting(Logged([episode], np.full((3, 2), 0.5)), 0.8, slow=True)


@exercise.check(public=True, patience=_TO_SWEEP)
def long_horizon() -> Call:
    """A rarely seen state that takes nearly 100 steps to end: over ten thousand sweeps' worth."""
    lingering = [(0, 0, 1.0, 0, False), (0, 1, 0.0, 0, True)]
    policy = np.array([[0.9895, 0.0105], [1.0, 0.0]])
    return correcting(Logged([lingering, *[[(1, 0, 2.0, 1, True)]] * 26], policy), 1.0, slow=True)


@exercise.check(public=True, picture=ab_values)
def a_and_b() -> Call:
    """With one action there is nothing to correct: on the A/B batch both states are worth 0.75."""
    return correcting(
        Logged(without_choices(ab_batch()), np.ones((3, 1))), 1.0, gives=[0.75, 0.75, 0]
    )


def _exploring(world: World, rng: Generator) -> list[list[Decision]]:
    """Episodes of a policy that takes a least-tried action, until it has tried them all."""
    tries = np.zeros((world.n_states - 1, world.n_actions))
    episodes: list[list[Decision]] = []
    while not tries.all():
        state, terminated = int(tries.min(axis=1).argmin()), False
        episodes.append([])
        while not terminated:
            action = int((tries[state] + rng.random(world.n_actions)).argmin())
            tries[state, action] += 1
            next_state, reward, terminated = world.step(state, action, rng)
            episodes[-1].append((state, action, reward, next_state, terminated))
            state = next_state
    return episodes


@exercise.check(public=True, weight=2, picture=grid_values, patience=_TO_SWEEP)
def gridworld(rng: Generator) -> Iterator[Call]:
    """The paper's gridworld: once every action has been tried, the values are exactly right."""
    world = psec_gridworld()
    policy = uniform_policy(world)
    true_values = policy_evaluation(model_of(world), policy, 1.0, 1e-9, 10**4)
    yield correcting(Logged(_exploring(world, rng), policy), 1.0, gives=true_values, slow=True)
    yield correcting(Logged([decisions(world, rng)], policy), 1.0, slow=True)


@exercise.check(st.lists(st.integers(1, 5), min_size=2, max_size=4), styles, cases=6, weight=2)
def one_state(counts: list[int], style: str, rng: Generator) -> Call:
    """With one state and every action tried, the value is the policy's expected reward."""
    rewards, (policy,) = numbers(style, rng, len(counts)), random_policy(rng, 1, len(counts))
    return correcting(bandit(tuple(counts), tuple(rewards), *policy), 1.0, gives=[policy @ rewards])


@exercise.check(batches(own_exit=True), gammas, cases=5, weight=2)
def nothing_to_correct(draft: Draft, gamma: float, rng: Generator) -> Call:
    """When the policy matches the batch's frequencies, it is plain batch TD."""
    batch = draft(rng)
    logged = with_actions(batch, 2, rng)
    tries = logged.tries + ~logged.tries.any(axis=1, keepdims=True)
    plain = psec_td(without_choices(batch.episodes), np.ones((batch.n_states, 1)), gamma)
    return correcting(
        logged._replace(policy=tries / tries.sum(axis=1)[:, None]), gamma, gives=plain
    )


@exercise.check(batches(own_exit=True, most_states=3), cases=6, weight=2)
def undiscounted(draft: Draft, rng: Generator) -> Call:
    """Generated batches without discounting, in which every action is tried."""
    return correcting(with_actions(draft(rng), 2, rng, every=True), 1.0)


@exercise.check(batches(most_states=3), fractions, cases=6, weight=2)
def discounted(draft: Draft, gamma: float, rng: Generator) -> Call:
    """Generated batches with discounting, in which every action is tried."""
    return correcting(with_actions(draft(rng), 2, rng, every=True), gamma)


@exercise.check(batches(own_exit=True), gammas, cases=6, weight=2)
def some_untried(draft: Draft, gamma: float, rng: Generator) -> Call:
    """Generated batches in which some actions are never tried."""
    return correcting(with_actions(draft(rng), 3, rng), gamma)


@exercise.check(batches(), gammas, cases=4)
def order_of_episodes(draft: Draft, gamma: float, rng: Generator) -> Same:
    """The order of the episodes does not matter."""
    logged = with_actions(draft(rng), 2, rng)
    backwards = logged._replace(episodes=logged.episodes[::-1])
    return Same(correcting(logged, gamma), correcting(backwards, gamma))


@exercise.check()
def generated_corners(rng: Generator) -> Iterator[Call]:
    """The corners again, with other numbers."""
    return corner_calls(rng)
