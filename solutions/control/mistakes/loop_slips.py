"""The slips of `sarsa` and `q_learning`."""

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
from .acting import LOOP_POLICIES, RANDOMNESS, epsilon_decays, policy_slips
from .loop_updates import update_slips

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
            "a `return` or a `break` leaves the loop early.",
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
        Slip(
            "acts-from-old-table",
            "You choose actions from the table as it was when the episode began. Each choice must "
            "see the updates before it.",
            LOOP,
            frozen=True,
        ),
        Slip(
            "first-action-greedy",
            "An episode's first action never explores. It is ε-greedy like any other.",
            LOOP,
            greedy_start=True,
        ),
        Slip(
            "one-coin-per-episode",
            "You decide once for a whole episode whether to explore. Decide anew at every step.",
            LOOP,
            one_coin=True,
        ),
        Slip(
            "same-draws-every-episode",
            "Every episode explores with the same random numbers, as when a generator or "
            "`env.action_space` is seeded inside the loop. Seed it once at most.",
            RANDOMNESS,
            reseeds=42,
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
    *update_slips("Q(s′, a′)"),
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
    *update_slips("max Q(s′, ·)"),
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
