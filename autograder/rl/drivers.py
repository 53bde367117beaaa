"""Drivers for the control exercises. They run beside the student's code, so they hold no rule."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .env import AGENT, Discrete, Env, Reply, Step
from .tasks import task

Script = Sequence[Sequence[tuple[int, float, int, bool, bool]]]
"""Episodes of (state, reward, next_state, terminated, truncated)."""


def _generator(seed: int) -> np.random.Generator:
    """Also seeds the global generators, so that a pasted call does the same again."""
    rng = np.random.default_rng([seed, AGENT])
    random.seed(int(rng.integers(2**62)))
    np.random.seed(rng.integers(2**32))
    return rng


def sample(
    choose: Callable[..., Any], q_values: NDArray[np.float64], epsilon: float, calls: int, seed: int
) -> Any:
    """The actions of many calls; or a list of the first result that is no action."""
    rng, space = _generator(seed), Discrete(len(q_values))
    actions = []
    for _ in range(calls):
        action = choose(q_values, epsilon, rng)
        if not space.contains(action):
            return [action]
        actions.append(int(action))
    return np.array(actions)


def env_for(run: Mapping[str, Any]) -> Env:
    return task(run["task"]).env(run["episodes"], run["seed"])


def play(learn: Callable[..., Any], run: Mapping[str, Any]) -> dict[str, Any]:
    """Run a learning loop. Its actions are the whole record: the rest follows from `run`."""
    env = env_for(run)
    settings = (run[name] for name in ("episodes", "alpha", "gamma", "epsilon"))
    Q = learn(env, *settings, _generator(run["seed"]))
    return {"actions": np.array([step[1] for step in env.steps], dtype=int), "Q": Q}


def steps_of(run: Mapping[str, Any], actions: Sequence[int]) -> tuple[list[Step], int]:
    """What these actions lead to, and how many episodes end. Raises Misuse if they cannot be."""
    env = env_for(run)
    ended = True
    for action in actions:
        if ended:
            env.reset()
        _, _, terminated, truncated, _ = env.step(action)
        ended = terminated or truncated
    return env.steps, env.episodes_played


def one_action(
    learn: Callable[..., Any], script: Script, n_states: int, alpha: float, gamma: float
) -> Any:
    """The table that a loop learns in an env that has one action and follows `script`."""

    def move(episode: int, time: int, state: int, action: int) -> Reply:
        _, reward, next_state, terminated, truncated = script[episode][time]
        return next_state, reward, terminated, truncated

    env = Env((n_states, 1), len(script), lambda n: script[n % len(script)][0][0], move)
    return learn(env, len(script), alpha, gamma, 0.0, np.random.default_rng(0))


def look_up(
    learn: Callable[..., Any], V: dict[str, float], games: Any, alpha: float, boards: Sequence[str]
) -> Any:
    """The values of `boards` after learning from tic-tac-toe games. An absent one is worth 0.5."""
    learnt = learn(V, games, alpha)
    if learnt is None:
        return None
    if not isinstance(learnt, Mapping):
        raise TypeError(f"the result must be a dict of values, not {type(learnt).__name__}")
    return [learnt.get(board, 0.5) for board in boards]
