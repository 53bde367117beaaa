"""An environment that speaks Gymnasium, keeps a record, and stops a loop that misuses it."""

import operator
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .worlds import World

Reply = tuple[int, float, bool, bool]
"""(next_state, reward, terminated, truncated)"""
Step = tuple[int, int, float, int, bool, bool]
"""(state, action, reward, next_state, terminated, truncated)"""

# Streams of one seed. None is 0, which would be the stream of a student's `default_rng(seed)`.
LUCK, SAMPLES, AGENT = 1, 2, 3


class Misuse(Exception):
    """The loop broke the environment's rules."""


class StepWithoutReset(Misuse):
    pass


class EpisodeAbandoned(Misuse):
    pass


class TooManyEpisodes(Misuse):
    pass


class NotAnAction(Misuse):
    pass


class Discrete:
    def __init__(self, n: int, seed: int = 0) -> None:
        self.n = n
        self._seed: Any = [seed, SAMPLES]

    @cached_property
    def _rng(self) -> np.random.Generator:
        return np.random.default_rng(self._seed)

    def sample(self) -> int:
        return int(self._rng.integers(self.n))

    def seed(self, seed: int | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng([seed, SAMPLES])

    def contains(self, item: Any) -> bool:
        try:
            return 0 <= operator.index(item) < self.n
        except TypeError:
            return False


class Env:
    """`begin(episode)` gives a start state, and `move(episode, time, state, action)` a reply."""

    def __init__(
        self,
        shape: tuple[int, int],
        episodes: int,
        begin: Callable[[int], int],
        move: Callable[[int, int, int, int], Reply],
        seed: int = 0,
    ) -> None:
        self.observation_space = Discrete(shape[0])
        self.action_space = Discrete(shape[1], seed)
        self.steps: list[Step] = []
        self.episodes_played = 0
        self.on_reset: Callable[[int], object] = lambda episode: None
        self._episodes, self._begin, self._move = episodes, begin, move
        self._state: int | None = None
        self._time = self._resets = 0

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        """`seed` changes nothing: the luck of a run is fixed when its env is made."""
        if self._time:
            raise EpisodeAbandoned(
                f"env.reset() came after {self._time} steps of episode "
                f"{self.episodes_played + 1}, which had not ended. Only the env ends an episode."
            )
        self._resets += 1
        if self._resets > 10 * self._episodes + 100:
            raise TooManyEpisodes("env.reset() is called again and again without a step.")
        self.on_reset(self.episodes_played)
        self._state = self._begin(self.episodes_played)
        return self._state, {}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        state = self._state
        if state is None:
            raise StepWithoutReset(f"env.step() came {self._last_ending()}, with no env.reset().")
        if self.episodes_played == self._episodes:
            raise TooManyEpisodes(
                f"episode {self._episodes + 1} began, but `episodes` is {self._episodes}."
            )
        if not self.action_space.contains(action):
            raise NotAnAction(
                f"env.step() needs an int from 0 to {self.action_space.n - 1}, not {action!r:.60}."
            )
        action = int(action)
        reply = self._move(self.episodes_played, self._time, state, action)
        next_state, reward, terminated, truncated = reply
        self.steps.append((state, action, reward, next_state, terminated, truncated))
        if terminated or truncated:
            self._state, self._time = None, 0
            self.episodes_played += 1
        else:
            self._state = next_state
            self._time += 1
        return next_state, reward, terminated, truncated, {}

    def close(self) -> None:
        pass

    def _last_ending(self) -> str:
        if not self.steps:
            return "first"
        ending = "terminated" if self.steps[-1][4] else "truncated"
        return f"after episode {self.episodes_played} was {ending}"


class Task(NamedTuple):
    """A world, and how its episodes begin and end. `starts` and `limits` are taken in turn.

    An episode that reaches its limit is terminated, or truncated if the task `truncates`. So every
    run ends, however badly it is played.
    """

    world: World
    limits: Sequence[int]
    starts: Sequence[int] = ()
    truncates: bool = False

    def env(self, episodes: int, seed: int) -> Env:
        world, limits, truncates = self.world, self.limits, self.truncates
        starts = self.starts or [world.start]
        luck = np.random.default_rng([seed, LUCK])

        def move(episode: int, time: int, state: int, action: int) -> Reply:
            next_state, reward, terminated = world.step(state, action, luck)
            late = time + 1 == limits[episode % len(limits)]
            return next_state, reward, terminated or (late and not truncates), late and truncates

        shape = world.n_states, world.n_actions
        return Env(shape, episodes, lambda episode: starts[episode % len(starts)], move, seed)
