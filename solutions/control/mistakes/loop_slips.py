"""The slips of `sarsa` and `q_learning`."""

import math
from collections.abc import Callable, Mapping

from autograder.authoring import Slip
from autograder.rl.wrong_rules import (
    AFTER_TRUNCATION,
    Q_LEARNING_VALUES,
    SARSA_VALUES,
    NextValue,
    taken_value,
)

from ...common import reading
from ...common.result_slips import RESULT_SLIPS
from ...common.update_rule import assignment_slips, discount_slips, ending_slips, error_slips
from .acting import LOOP_POLICIES, epsilon_decays, policy_slips, with_forms

TIME_LIMITS = "The sheet, on termination and truncation: a time limit is no part of the task."
LOOP = "Sutton & Barto §6.4 and §6.5: the boxed algorithms, line by line."

_NEXT_VALUE_MESSAGES = {
    "keeps-current-action": "In the next state you read the value of the action that has just "
    "been taken.",
    "averages-next-actions": "Your target averages over the next state's actions, as Expected "
    "SARSA does.",
    "sums-next-actions": "Your target adds up the values of all the next state's actions.",
    "worst-next-action": "Your target uses the lowest value in the next state.",
    "bootstraps-from-same-state": "Your target reads the table in the state that you left, not in "
    "the one that you reached. Check also when `state` is overwritten.",
    "uses-best-next-action": "Your target uses the best action in the next state: that is "
    "Q-learning. SARSA uses the action that it will really take, exploration and all.",
    "action-as-value": "Your target uses the number of the next action, not its value.",
    "action-zero-is-false": "You treat a next action of 0 as no action at all, as `if "
    "next_action` does.",
    "uses-action-taken": "Your target uses the action that you take next: that is SARSA. "
    "Q-learning uses the best one, whichever is then taken.",
    "argmax-as-value": "Your target uses the position of the best next action (argmax), not its "
    "value (max).",
    "maximum-has-a-floor": "The maximum in your target never goes below a fixed number, as when "
    "a running maximum starts at 0. The best of negative values is negative.",
    "maximum-of-tried-actions": "Your maximum leaves out the actions that have not been tried. "
    "They are worth 0, which may be the best value there.",
    "maximum-misses-actions": "Your maximum does not look at all of the next state's actions. "
    "Check where your loop or slice starts and ends.",
    "maximum-by-magnitude": "Your target compares the next values by their size without the sign.",
    "maximum-of-whole-table": "You take the maximum of the whole table, not of the next state's "
    "row.",
    "maximum-over-states": "Your maximum runs down one action's column, over states. It should "
    "run over the next state's actions.",
    "best-action-of-wrong-state": "You pick the action that is best in the state that you left, "
    "and read its value in the next state.",
}


def _filled(value: float) -> Callable[[int, int], list[list[float]]]:
    return lambda n_states, n_actions: [[value] * n_actions for _ in range(n_states)]


def _update_slips(after: str) -> list[Slip]:
    here = "Q(s, a)"
    endings = {slip.id: slip for slip in ending_slips(after)}
    with_forms(endings["skips-terminal-step"], [{"skips": lambda step: step[4] or step[5]}])
    return [
        *endings.values(),
        *discount_slips(here, after),
        *error_slips(here, after),
        *assignment_slips(here),
        *(slip for slip in RESULT_SLIPS if slip.id != "wrong-shape"),
        Slip(
            "wrong-shape",
            "Your table has the wrong shape. It needs a row for each state, and a column for each "
            "action.",
            reading.DOCSTRING,
            finish=[lambda Q: Q.T, lambda Q: Q[None], lambda Q: Q.max(axis=1)],
        ),
        Slip(
            "truncation-as-termination",
            f"You leave out {after} when an episode is truncated. Only the clock has run out: the "
            "next state still has a future, and the target must count it.",
            TIME_LIMITS,
            common=True,
            flags=lambda step, last_state: (step[4] or step[5],) * 2,
        ),
        Slip(
            "flags-swapped",
            "You have `terminated` and `truncated` the wrong way round. `env.step` returns "
            "`terminated` first, and only that one drops the next value.",
            TIME_LIMITS,
            flags=lambda step, last_state: (step[5], step[4] or step[5]),
        ),
        Slip(
            "truncation-wins",
            "When a step is both terminated and truncated, you bootstrap. The task has ended, so "
            "`terminated` wins.",
            TIME_LIMITS,
            flags=lambda step, last_state: (step[4] and not step[5], step[4] or step[5]),
        ),
        Slip(
            "ignores-truncation",
            "You play on after a truncated step. Either flag ends the episode.",
            TIME_LIMITS,
            flags=[
                lambda step, last_state: (step[4], step[4]),
                lambda step, last_state: (step[4], step[4] != step[5]),
            ],
        ),
        Slip(
            "ignores-termination",
            "You play on after a terminated step. Either flag ends the episode.",
            TIME_LIMITS,
            flags=[
                lambda step, last_state: (step[4], step[5]),
                lambda step, last_state: (step[4], step[4] and step[5]),
            ],
        ),
        Slip(
            "skips-truncated-step",
            "You learn nothing from a truncated step. It is an ordinary step, with an ordinary "
            "target, that happens to be the last.",
            TIME_LIMITS,
            skips=[lambda step: step[5], lambda step: step[5] and not step[4]],
        ),
        Slip(
            "ending-guessed-from-state",
            "You decide from the next state whether anything follows. Any state can be an "
            "ordinary one: only `terminated` tells.",
            reading.ENDINGS,
            flags=[
                lambda step, last_state: (step[3] == last_state, step[4] or step[5]),
                lambda step, last_state: (step[4] or step[3] == 0, step[4] or step[5]),
                lambda step, last_state: (step[4] or step[3] == step[0], step[4] or step[5]),
            ],
        ),
        Slip(
            "skips-some-steps",
            "You make no update when the reward is 0, or when a step stays in its state. Such "
            "steps teach as much as any other.",
            reading.TD_ERROR,
            skips=[lambda step: not step[2], lambda step: step[0] == step[3]],
        ),
        Slip(
            "wipes-next-state",
            "When the episode ends, you write 0 into the next state's row. That state may be in "
            "ordinary use: count it as 0 in this target, but leave its values alone.",
            reading.ENDINGS,
            wipes=True,
        ),
        Slip(
            "writes-before-reading",
            f"You start to change {here} before you have read {after}. When a step stays in its "
            "state, that can be the same entry.",
            reading.TD_ERROR,
            shrinks_first=True,
        ),
        Slip(
            "step-size-decays",
            "Your step size falls with the episodes or the visits. Here `alpha` is constant.",
            reading.DOCSTRING,
            schedule=[
                lambda alpha, episode, visits: 1 / visits,
                lambda alpha, episode, visits: alpha / visits,
                lambda alpha, episode, visits: alpha / (episode + 1),
                *(
                    lambda alpha, episode, visits, by=by: alpha * by**episode
                    for by in (0.99, 0.995, 0.999)
                ),
            ],
        ),
        Slip(
            "integer-table",
            "Your table holds integers, so each new value loses its fraction. `np.full(shape, 0)` "
            "makes such a table.",
            reading.DTYPES,
            store=math.trunc,
        ),
        Slip(
            "rounds-new-value",
            "You round each new value. Small updates vanish that way: round only to print.",
            reading.DTYPES,
            store=[lambda value, digits=digits: round(value, digits) for digits in (2, 3, 4)],
        ),
    ]


def _loop_slips() -> list[Slip]:
    return [
        Slip(
            "table-not-zero",
            "Your table does not start at 0. Optimistic or random first values have their uses, "
            "but here every entry starts at 0.",
            reading.DOCSTRING,
            start=_filled(1.0),
        ),
        Slip(
            "rows-shared",
            "All the rows of your table are one and the same list, as `[row] * n` makes them, so "
            "an update changes every state.",
            "Python's FAQ on multidimensional lists.",
            start=lambda n_states, n_actions: [[0.0] * n_actions] * n_states,
        ),
        Slip(
            "table-reset-each-episode",
            "Your table starts again from 0 in each episode. Make it once, before the first.",
            LOOP,
            forgets=True,
        ),
        Slip(
            "state-never-advances",
            "You never move on to the next state: every step of an episode is credited to its "
            "first state.",
            LOOP,
            stays=True,
        ),
        Slip(
            "ignores-start-state",
            "You do not use the state that `env.reset()` returns. Each episode may start somewhere "
            "else.",
            LOOP,
            first_state=[
                lambda state, start, episode: 0,
                lambda state, start, episode: state if episode else start,
            ],
        ),
        Slip(
            "resets-only-once",
            "You call `env.reset()` only before the first episode. Each one needs it.",
            LOOP,
            resets_once=True,
        ),
        Slip(
            "too-few-episodes",
            "You play fewer episodes than `episodes`. Check where your range starts, and whether "
            "`return` is inside the loop.",
            reading.DOCSTRING,
            count=[lambda episodes: episodes - 1, lambda episodes: 1],
        ),
        Slip(
            "too-many-episodes",
            "You play more episodes than `episodes`.",
            reading.DOCSTRING,
            count=lambda episodes: episodes + 1,
        ),
        Slip(
            "own-step-limit",
            "You give up on an episode after some number of steps. Only the env ends an episode, "
            "and early ones can be long.",
            reading.DOCSTRING,
            cap=100,
        ),
        Slip(
            "chooses-in-old-state",
            "You choose the next action from the values of the state that you have just left.",
            LOOP,
            old_state=True,
        ),
        Slip(
            "action-outlives-reset",
            "An episode's first action is not chosen for its start state: it is left over from "
            "the last episode, or picked without the table.",
            LOOP,
            carries_action=True,
        ),
        epsilon_decays(decay=[0.99, 0.9995]),
        *policy_slips(LOOP_POLICIES),
    ]


def _next_value_slips(forms: Mapping[str, list[NextValue]], idea: str) -> list[Slip]:
    return [Slip(name, _NEXT_VALUE_MESSAGES[name], idea, next_value=forms[name]) for name in forms]


def _never_changes() -> Slip:
    return Slip(
        "action-never-changes",
        "You take an episode's first action on every one of its steps. The next action must "
        "become the current one.",
        LOOP,
        keeps_action=True,
    )


SARSA_SLIPS = [
    *_update_slips("Q(s′, a′)"),
    *_loop_slips(),
    *_next_value_slips(SARSA_VALUES, reading.SARSA),
    _never_changes(),
    Slip(
        "redraws-action",
        "You draw one action for the target and another to take. SARSA commits: the action in "
        "the target is the one that it takes next.",
        reading.SARSA,
        redraws=True,
    ),
    Slip(
        "no-draw-after-truncation",
        "After a truncated step, your target does not use a newly drawn action. Draw one "
        "ε-greedily as always, although it will never be taken.",
        reading.DOCSTRING,
        after_truncation=AFTER_TRUNCATION,
    ),
]

Q_LEARNING_SLIPS = [
    *_update_slips("max Q(s′, ·)"),
    *_loop_slips(),
    *_next_value_slips(Q_LEARNING_VALUES, reading.Q_LEARNING),
    _never_changes(),
    Slip(
        "draws-next-action",
        "Your target uses an ε-greedy draw in the next state, so it sometimes explores. "
        "Q-learning's target always uses the best action.",
        reading.Q_LEARNING,
        next_value=taken_value,
        redraws=True,
    ),
    Slip(
        "cached-maximum-never-falls",
        "You keep each state's best value and only ever raise it. When the best action's value "
        "falls, so must the maximum.",
        reading.Q_LEARNING,
        cached=True,
    ),
]
