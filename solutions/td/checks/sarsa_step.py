from numpy.random import Generator

from autograder.authoring import Call
from autograder.rl.pictures import cliff_values

from ..mistakes.action_values import SARSA_SLIPS
from ..mistakes.updates import Step
from ..q_learning_step import q_learning_step
from ..sarsa_step import sarsa_step
from .experience import on_the_cliff
from .steps import Draft, steps
from .updates import Update

sarsa = Update(
    sarsa_step,
    Step._fields,
    following=lambda Q, step: Q[step.next_state, step.next_action],
    slips=SARSA_SLIPS,
    features={
        "next_action is 0": lambda s: s.next_action == 0,
        "next_action differs from action": lambda s: s.next_action != s.action,
        "next_action equals action": lambda s: s.next_action == s.action,
        "next_action is not the best one": lambda s: (
            s.table[s.next_state, s.next_action] < s.table[s.next_state].max()
        ),
    },
)
exercise = sarsa.exercise


@exercise.check(public=True, weight=2, picture=cliff_values)
def cliff(rng: Generator) -> Call:
    """The cliff (Example 6.6), on 8 recorded episodes."""
    return on_the_cliff(rng, on_policy=True, episodes=8, gamma=1.0)


@exercise.check(steps(2, terminated=False), cases=10, weight=2)
def greedy_is_q_learning(draft: Draft, rng: Generator) -> Call:
    """With a greedy next action, SARSA equals Q-learning."""
    s = draft(rng)
    s = s._replace(next_action=int(s.table[s.next_state].argmax()))
    Q = q_learning_step(
        s.table.copy(), s.state, s.action, s.reward, s.next_state, s.terminated, s.alpha, s.gamma
    )
    return sarsa.call(s, gives=Q)
