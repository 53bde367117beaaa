"""Recorded experience. Every student's update is driven through the very same steps."""

from typing import Any

import numpy as np

from autograder.authoring import Call
from autograder.rl.recorded import after_steps
from autograder.rl.worlds import cliff

from ..q_learning_step import q_learning_step
from ..sarsa_step import sarsa_step
from .updates import RECORDED_TOLERANCE

_ALPHA, _EPSILON = 0.5, 0.1
_WARM_UP_EPISODES = 150


def on_the_cliff(rng: np.random.Generator, on_policy: bool, episodes: int, gamma: float) -> Call:
    """Some episodes of an agent that has learnt enough for its policy to be worth seeing."""
    world = cliff()
    Q = np.zeros((world.n_states, world.n_actions))
    update = sarsa_step if on_policy else q_learning_step

    def choose(state: int) -> int:
        explores = rng.random() < _EPSILON
        return int(rng.integers(world.n_actions) if explores else Q[state].argmax())

    def play() -> list[tuple[Any, ...]]:
        steps: list[tuple[Any, ...]] = []
        state, action, terminated = world.start, choose(world.start), False
        while not terminated and len(steps) < 200:
            next_state, reward, terminated = world.step(state, action, rng)
            next_action = choose(next_state)
            steps.append(
                (state, action, reward, next_state, *[next_action] * on_policy, terminated)
            )
            after_steps(update, Q, steps[-1:], _ALPHA, gamma)
            state, action = next_state, next_action
        return steps

    for _ in range(_WARM_UP_EPISODES):
        play()
    start = Q.copy().round(2)
    steps = [step for _ in range(episodes) for step in play()]
    return Call(start, steps, _ALPHA, gamma, via=after_steps, tolerance=RECORDED_TOLERANCE)
