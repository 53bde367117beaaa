"""The tasks of the prediction lectures, as data and recorded experience. No learning rule."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..runtime.judge import Table, as_table
from ..runtime.outputs import snapshot
from .worlds import Episode, Outcome, World, gridworld, random_walk, walk_values

DRIVE_PLACES = ("office", "car", "exit", "truck", "street")
DRIVE_PREDICTIONS = (30.0, 35.0, 15.0, 10.0, 3.0, 0.0)
LONG_WALK = random_walk(19, left_reward=-1.0)
LONG_WALK_VALUES = walk_values(19, left_reward=-1.0)
GRID_SHAPE = (4, 4)
GRID_GOAL = 15

Model = list[list[list[tuple[float, int, float, bool]]]]
"""By state, then action: (probability, next_state, reward, terminated)."""
Decision = tuple[int, int, float, int, bool]
"""(state, action, reward, next_state, terminated)"""


def drive_home() -> Episode:
    """Sutton & Barto, Example 6.1. A reward is the minutes that a leg took."""
    legs = (5.0, 15.0, 10.0, 10.0, 3.0)
    return [(place, minutes, place + 1, place == 4) for place, minutes in enumerate(legs)]


def drifting_target(days: int, rng: np.random.Generator) -> tuple[Table, list[Episode]]:
    """A commute that roadworks slow from 30 minutes to 45: each day's mean, and its one step."""
    means = np.interp(np.linspace(0, 1, days), [0.3, 0.5], [30.0, 45.0])
    return means, [[(0, minutes, 1, True)] for minutes in rng.normal(means, 3).round(1).tolist()]


def ring(size: int = 8) -> World:
    """A task without an end. Three steps in four go clockwise, and arriving at 0 pays 1."""

    def steps(state: int) -> list[Outcome]:
        chances = {(state + 1) % size: 0.75, (state - 1) % size: 0.25}
        return [Outcome(chance, to, float(to == 0), False) for to, chance in chances.items()]

    return World(0, [[steps(state)] for state in range(size)])


def stream(world: World, length: int, rng: np.random.Generator) -> list[tuple[int, float, int]]:
    """The first (state, reward, next_state) steps of a continuing task with one action."""
    state, steps = world.start, []
    for _ in range(length):
        next_state, reward, _ = world.step(state, 0, rng)
        steps.append((state, reward, next_state))
        state = next_state
    return steps


def psec_gridworld() -> World:
    """Pavse, Durugkar, Hanna and Stone (2020), Appendix G.1. Their (x, y) is cell 4y + x."""
    pays = {GRID_GOAL: 100.0, 5: -10.0, 13: 1.0}
    world = gridworld(GRID_SHAPE, 0, lambda cell: (cell, pays.get(cell, -1.0), cell == GRID_GOAL))
    over = [[Outcome(1.0, GRID_GOAL, 0.0, True)]] * world.n_actions
    return world._replace(outcomes=[*world.outcomes[:GRID_GOAL], over])


def model_of(world: World) -> Model:
    return [[[(*outcome,) for outcome in each] for each in actions] for actions in world.outcomes]


def uniform_policy(world: World) -> Table:
    return np.full((world.n_states, world.n_actions), 1 / world.n_actions)


def decisions(world: World, rng: np.random.Generator) -> list[Decision]:
    """One episode of the uniformly random policy, with its actions."""
    state, terminated, episode = world.start, False, []
    while not terminated:
        action = int(rng.integers(world.n_actions))
        next_state, reward, terminated = world.step(state, action, rng)
        episode.append((state, action, reward, next_state, terminated))
        state = next_state
    return episode


def without_choices(episodes: Sequence[Episode]) -> list[list[Decision]]:
    """As if there were one action. With nothing to correct, PSEC is plain batch TD."""
    return [[(step[0], 0, *step[1:]) for step in each] for each in episodes]


def averaging(
    update: Callable[..., Any], n_states: int, episodes: Sequence[Episode], gamma: float
) -> Any:
    """A driver: V after each `update(V, counts, episode, gamma)`, with both starting at 0.

    A result that is no such pair is returned at once, for the judge to describe.
    """
    V, counts = np.zeros(n_states), np.zeros(n_states, dtype=np.int64)
    history = np.empty((len(episodes), n_states))
    for row, episode in zip(history, episodes, strict=True):
        result = update(V, counts, episode, gamma)
        pair = as_table(snapshot(result, room=200 * n_states))
        if pair is None or pair.shape != (2, n_states):
            return result
        row[...] = V = pair[0]
        counts = pair[1].astype(np.int64)
    return history
