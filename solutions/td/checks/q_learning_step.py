from collections.abc import Iterator

from numpy.random import Generator

from autograder.authoring import Call
from autograder.rl.pictures import cliff_values

from ..mistakes.action_values import Q_LEARNING_SLIPS
from ..q_learning_step import q_learning_step
from .experience import on_the_cliff
from .steps import best_action_steps
from .updates import Update

q_learning = Update(
    q_learning_step,
    ("table", "state", "action", "reward", "next_state", "terminated", "alpha", "gamma"),
    following=lambda Q, step: max(Q[step.next_state]),
    slips=Q_LEARNING_SLIPS,
    features={
        "the best next action is the first": lambda s: s.table[s.next_state].argmax() == 0,
        "the best next action is not the first": lambda s: s.table[s.next_state].argmax() > 0,
        "the best next action is the last": lambda s: (
            s.table[s.next_state].argmax() == s.table.shape[1] - 1
        ),
    },
)
exercise = q_learning.exercise


@exercise.check(public=True)
def best_next_action(rng: Generator) -> Iterator[Call]:
    """The best next value is found among ties, negatives and long rows."""
    return (q_learning.call(step, slow=True) for step in best_action_steps(rng))


@exercise.check(public=True, weight=2, picture=cliff_values)
def cliff(rng: Generator) -> Call:
    """The cliff (Example 6.6), on 8 recorded episodes."""
    return on_the_cliff(rng, on_policy=False, episodes=8, gamma=1.0)


@exercise.check()
def generated_next_rows(rng: Generator) -> Iterator[Call]:
    """Ties, negatives and long rows again, with other numbers."""
    return map(q_learning.call, best_action_steps(rng))
