"""Small tasks, with their dynamics as data. They hold no learning rule."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""Up, right, down and left, as (rows, columns)."""
CLIFF_SHAPE = (4, 12)
CLIFF_CELLS = range(37, 47)
CLIFF_GOAL = 47

Transition = tuple[int, float, int, bool]
"""(state, reward, next_state, terminated)"""
Episode = list[Transition]


class Outcome(NamedTuple):
    probability: float
    next_state: int
    reward: float
    terminated: bool


class World(NamedTuple):
    """A finite MDP. It is plain data, so it can be an argument of a check's driver."""

    start: int
    outcomes: Sequence[Sequence[Sequence[Outcome]]]
    """By state, then action."""

    @property
    def n_states(self) -> int:
        return len(self.outcomes)

    @property
    def n_actions(self) -> int:
        return len(self.outcomes[0])

    def step(self, state: int, action: int, rng: np.random.Generator) -> tuple[int, float, bool]:
        """Sample (next_state, reward, terminated)."""
        *others, last = self.outcomes[state][action]
        luck = rng.random() if others else 0.0
        for outcome in others:
            luck -= outcome[0]
            if luck < 0:
                return outcome[1:]
        return last[1:]

    def episode(self, rng: np.random.Generator) -> Episode:
        """One episode of the uniformly random policy."""
        state, terminated, episode = self.start, False, []
        while not terminated:
            action = int(rng.integers(self.n_actions)) if self.n_actions > 1 else 0
            next_state, reward, terminated = self.step(state, action, rng)
            episode.append((state, reward, next_state, terminated))
            state = next_state
        return episode


def random_walk(length: int = 5, left_reward: float = 0.0) -> World:
    """Sutton & Barto, Examples 6.2 and 7.1. States 0 and `length + 1` are the exits."""
    exits = {0: left_reward, length + 1: 1.0}

    def steps(state: int) -> list[Outcome]:
        if state in exits:
            return [Outcome(1.0, state, 0.0, True)]
        return [Outcome(0.5, to, exits.get(to, 0.0), to in exits) for to in (state - 1, state + 1)]

    return World((length + 1) // 2, [[steps(state)] for state in range(length + 2)])


def walk_values(length: int = 5, left_reward: float = 0.0) -> list[float]:
    """The true values of the walk's states, without the exits."""
    return np.linspace(left_reward, 1.0, length + 2)[1:-1].tolist()  # type: ignore[no-any-return]


def gridworld(
    shape: tuple[int, int],
    start: int,
    arrive: Callable[[int], tuple[int, float, bool]],
    wind: Sequence[int] | None = None,
) -> World:
    """Cells are numbered row by row, and walls block. `wind` blows up from the column left.

    `arrive` turns the cell that a move reaches into (next_state, reward, terminated).
    """
    rows, columns = shape

    def move(state: int, down: int, right: int) -> list[Outcome]:
        row, column = divmod(state, columns)
        row = min(max(row + down - (wind[column] if wind else 0), 0), rows - 1)
        column = min(max(column + right, 0), columns - 1)
        return [Outcome(1.0, *arrive(row * columns + column))]

    return World(start, [[move(s, *step) for step in MOVES] for s in range(rows * columns)])


def cliff() -> World:
    """Sutton & Barto, Example 6.6, numbered as in Gymnasium's CliffWalking."""
    start = 36

    def arrive(cell: int) -> tuple[int, float, bool]:
        return (start, -100.0, False) if cell in CLIFF_CELLS else (cell, -1.0, cell == CLIFF_GOAL)

    return gridworld(CLIFF_SHAPE, start, arrive)


def ab_batch() -> list[Episode]:
    """Sutton & Barto, Example 6.4, with A = 0, B = 1, and 2 for the end."""
    first = [(0, 0.0, 1, False), (1, 0.0, 2, True)]
    return [first, *([(1, reward, 2, True)] for reward in (1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0))]
