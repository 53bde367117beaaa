"""Slips that only a table of action values allows."""

import numpy as np

from autograder.authoring import Slip

from ...common import reading
from ...common.numbers import Table
from .updates import Step, update_slips


def _epsilon_greedy_mean(Q: Table, s: Step) -> float:
    return float(0.9 * Q[s.next_state].max() + 0.1 * Q[s.next_state].mean())


def _action_slips(after: str, idea: str) -> list[Slip]:
    return [
        *update_slips("Q(s, a)", after),
        Slip(
            "keeps-current-action",
            "In the next state you read the value of `action`, the action that has just been "
            "taken.",
            idea,
            following=lambda Q, s: Q[s.next_state, s.action],
        ),
        Slip(
            "averages-next-actions",
            "Your target averages over the next state's actions, as Expected SARSA does.",
            idea,
            following=[lambda Q, s: Q[s.next_state].mean(), _epsilon_greedy_mean],
        ),
        Slip(
            "sums-next-actions",
            "Your target adds up the values of all the next state's actions.",
            idea,
            following=lambda Q, s: Q[s.next_state].sum(),
        ),
        Slip(
            "worst-next-action",
            "Your target uses the lowest value in the next state.",
            idea,
            following=lambda Q, s: Q[s.next_state].min(),
        ),
        Slip(
            "next-value-is-old-value",
            "Your target reads Q(s, a), the very entry that you are updating, as the next value.",
            idea,
            following=lambda Q, s: Q[s.here],
        ),
        Slip(
            "updates-whole-row",
            "You change the value of every action in `state`. The step tells you only about the "
            "one that was taken.",
            idea,
            where=lambda s: s.state,
            old=[None, lambda Q, s: Q[s.state], None],
            overwrites=[None, None, True],
        ),
        Slip(
            "updates-whole-column",
            "You change the value of `action` in every state.",
            idea,
            where=lambda s: (slice(None), s.action),
        ),
        Slip(
            "updates-greedy-action",
            "You update the best action in `state`, not the `action` that was taken.",
            idea,
            where=lambda s: (s.state, s.table[s.state].argmax()),
            old=lambda Q, s: Q[s.state].max(),
        ),
        Slip(
            "updates-best-next-action",
            "In `state` you update the action that is best in the next state, not the `action` "
            "that was taken.",
            idea,
            where=lambda s: (s.state, s.table[s.next_state].argmax()),
            old=lambda Q, s: Q[s.state, Q[s.next_state].argmax()],
        ),
        Slip(
            "updates-last-action",
            "You always update the last action, whatever `action` is. Does a loop reuse that name?",
            "Python's `for`: its variable keeps its last value after the loop.",
            where=[lambda s: (s.state, -1), lambda s: s.here if s.terminated else (s.state, -1)],
            old=[
                lambda Q, s: Q[s.state, -1],
                lambda Q, s: Q[s.here if s.terminated else (s.state, -1)],
            ],
        ),
        Slip(
            "subtracts-best-value",
            "Your TD error subtracts the best value in `state`, not that of the action taken.",
            reading.TD_ERROR,
            old=lambda Q, s: Q[s.state].max(),
        ),
    ]


def _transposed(following: object) -> Slip:
    return Slip(
        "axes-swapped",
        "A state and an action have changed places, in an index or among your parameters. Rows "
        "are states; columns are actions.",
        reading.DOCSTRING,
        following=[following, following, None],
        where=[lambda s: (s.action, s.state), None, lambda s: (s.action, s.state)],
        old=[lambda Q, s: Q[s.action, s.state], None, None],
    )


SARSA_SLIPS = [
    *_action_slips("Q(s′, a′)", reading.SARSA),
    _transposed(lambda Q, s: Q[s.next_action, s.next_state]),
    Slip(
        "uses-best-next-action",
        "Your target uses the best action in the next state: that is Q-learning. SARSA uses the "
        "action that the agent will really take, exploration and all.",
        reading.SARSA,
        common=True,
        following=lambda Q, s: Q[s.next_state].max(),
    ),
    Slip(
        "actions-swapped",
        "You use `next_action` for the entry of the current state. That one belongs to `action`.",
        reading.SARSA,
        where=[lambda s: (s.state, s.next_action)] * 3 + [None],
        old=[lambda Q, s: Q[s.state, s.next_action]] * 2
        + [None, lambda Q, s: Q[s.state, s.next_action]],
        following=[lambda Q, s: Q[s.next_state, s.action], None, None, None],
        overwrites=[None, None, True, None],
    ),
    Slip(
        "action-zero-is-false",
        "You treat a `next_action` of 0 as no action at all, as `if next_action` does. It is an "
        "action like any other.",
        reading.TRUTH,
        following=[
            lambda Q, s: Q[s.next_state, s.next_action] if s.next_action else 0.0,
            lambda Q, s: Q[s.next_state, s.next_action or s.action],
            lambda Q, s: Q[s.next_state, s.next_action or Q[s.next_state].argmax()],
        ],
    ),
    Slip(
        "action-as-value",
        "Your target uses the number of the next action, not its value.",
        reading.SARSA,
        following=lambda Q, s: s.next_action,
    ),
]

Q_LEARNING_SLIPS = [
    *_action_slips("max Q(s′, ·)", reading.Q_LEARNING),
    _transposed(lambda Q, s: Q[:, s.next_state].max()),
    Slip(
        "argmax-as-value",
        "Your target uses the position of the best next action (argmax), not its value (max).",
        reading.Q_LEARNING,
        common=True,
        following=lambda Q, s: Q[s.next_state].argmax(),
    ),
    Slip(
        "maximum-has-a-floor",
        "Your maximum never goes below a fixed number, as when a running maximum starts at 0. "
        "When all the next values are lower than that, the best of them is too.",
        reading.Q_LEARNING,
        following=[
            lambda Q, s, floor=floor: max(floor, *Q[s.next_state])
            for floor in (0, -1, -100, -999, -1000)
        ],
    ),
    Slip(
        "best-action-of-wrong-state",
        "You pick the action that is best in `state`, and read its value in `next_state`.",
        reading.Q_LEARNING,
        following=lambda Q, s: Q[s.next_state, Q[s.state].argmax()],
    ),
    Slip(
        "best-action-read-in-wrong-state",
        "You pick the action that is best in `next_state`, but read its value in `state`.",
        reading.Q_LEARNING,
        following=lambda Q, s: Q[s.state, Q[s.next_state].argmax()],
    ),
    Slip(
        "maximum-of-whole-table",
        "You take the maximum of the whole table, not of the next state's row.",
        reading.Q_LEARNING,
        following=lambda Q, s: Q.max(),
    ),
    Slip(
        "maximum-over-states",
        "Your maximum runs down the column of `action`, over states. It should run over the "
        "next state's actions.",
        reading.Q_LEARNING,
        following=lambda Q, s: Q[:, s.action].max(),
    ),
    Slip(
        "maximum-misses-actions",
        "Your maximum does not look at all of the next state's actions. Check where your loop or "
        "slice starts and ends.",
        reading.Q_LEARNING,
        following=[
            lambda Q, s: max(Q[s.next_state, :-1], default=Q[s.next_state, 0]),
            lambda Q, s: max(Q[s.next_state, 1:], default=Q[s.next_state, 0]),
            lambda Q, s: max(Q[s.next_state, :-1], default=-np.inf),
            lambda Q, s: max(Q[s.next_state, 1:], default=-np.inf),
            lambda Q, s: Q[s.next_state, 0],
            lambda Q, s: Q[s.next_state, -1],
            lambda Q, s: Q[s.next_state, :2].max(),
            lambda Q, s: Q[s.next_state, :4].max(),
        ],
    ),
    Slip(
        "maximum-skips-zeros",
        "Your maximum leaves out the actions whose value is 0. That is a value like any other, "
        "and may be the best.",
        reading.TRUTH,
        following=lambda Q, s: max(filter(None, Q[s.next_state]), default=0.0),
    ),
    Slip(
        "maximum-by-magnitude",
        "You compare the next values by their size without the sign. −10 is worse than 1.",
        reading.Q_LEARNING,
        following=[
            lambda Q, s: max(Q[s.next_state], key=abs),
            lambda Q, s: np.abs(Q[s.next_state]).max(),
        ],
    ),
    Slip(
        "ties-summed",
        "When several next actions tie for best, you add up their values. The best value counts "
        "once.",
        reading.Q_LEARNING,
        following=lambda Q, s: Q[s.next_state][Q[s.next_state] == Q[s.next_state].max()].sum(),
    ),
    Slip(
        "sorts-next-row",
        "You sort the next state's row in place to find its maximum, which shuffles the table: "
        "a row of an array is a view of it.",
        reading.VIEWS,
        following=lambda Q, s: Q[s.next_state].sort() or Q[s.next_state, -1],
    ),
]
