import numpy as np
from numpy.random import Generator

from autograder.authoring import Call
from autograder.rl.pictures import walk_learning
from autograder.rl.recorded import after_each_episode
from autograder.rl.worlds import random_walk

from ..mistakes.updates import update_slips
from ..td0_update import td0_update
from .updates import RECORDED_TOLERANCE, Update

exercise = Update(
    td0_update,
    ("table", "state", "reward", "next_state", "terminated", "alpha", "gamma"),
    following=lambda V, step: V[step.next_state],
    slips=update_slips("V(s)", "V(s′)"),
    features={},
).exercise


def on_the_walk(rng: Generator, episodes: int, exits: float, gamma: float) -> Call:
    V = np.array([exits, *[0.5] * 5, exits])
    walks = [random_walk().episode(rng) for _ in range(episodes)]
    return Call(V, walks, 0.1, gamma, via=after_each_episode, tolerance=RECORDED_TOLERANCE)


@exercise.check(public=True, weight=2, picture=walk_learning)
def walk(rng: Generator) -> Call:
    """The five-state random walk (Example 6.2), on 40 recorded episodes."""
    return on_the_walk(rng, 40, exits=0.0, gamma=1.0)


@exercise.check(weight=2)
def discounted_walk(rng: Generator) -> Call:
    """The random walk with discounting, and with exits whose entries are not 0."""
    return on_the_walk(rng, 8, exits=0.5, gamma=0.9)
