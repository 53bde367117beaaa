"""Slips in how `policy_evaluation` reads the outcomes that a model lists."""

import itertools
from collections.abc import Callable
from typing import Any

from autograder.authoring import Slip
from autograder.rl.prediction_tasks import Model

from ...common import reading

Outcomes = list[tuple[float, int, float, bool]]
_RARE = (1e-3, 1e-5, 1e-7)


def _up_to_first_ending(outcomes: Outcomes) -> Outcomes:
    return outcomes[: next((i + 1 for i, each in enumerate(outcomes) if each[3]), None)]


def _without_absorbing(mdp: Model, absorbs: Callable[[int, int, bool], bool]) -> Model:
    return [
        [[] for _ in actions]
        if all(absorbs(s, to, ends) for _, to, _, ends in itertools.chain(*actions))
        else actions
        for s, actions in enumerate(mdp)
    ]


def _each(change: Callable[[Outcomes], Outcomes]) -> Callable[[Model], Model]:
    return lambda mdp: [list(map(change, actions)) for actions in mdp]


def _likelier_than(least: float) -> Callable[[Model], Model]:
    return _each(lambda outcomes: [outcome for outcome in outcomes if outcome[0] > least])


def _by_state(change: Callable[..., Any]) -> Callable[[Model], Model]:
    """`change(state, *outcome)` gives the outcome as the code reads it."""
    return lambda mdp: [
        [[change(state, *outcome) for outcome in outcomes] for outcomes in actions]
        for state, actions in enumerate(mdp)
    ]


def _without_final_states(mdp: Model) -> Model:
    final = {to for actions in mdp for each in actions for _, to, _, ends in each if ends}
    return [[[] for _ in actions] if s in final else actions for s, actions in enumerate(mdp)]


def _last_reward_per_state(outcomes: Outcomes) -> Outcomes:
    last = {to: reward for _, to, reward, _ in outcomes}
    return [(p, to, last[to], ends) for p, to, _, ends in outcomes]


def _last_leads_on(actions: list[Outcomes]) -> list[Outcomes]:
    """As with `P[s, t] = ...` in place of `+=`: the other ways to a state just pay their reward."""
    last = {
        to: (action, index)
        for action, outcomes in enumerate(actions)
        for index, (_, to, _, ends) in enumerate(outcomes)
        if not ends
    }
    return [
        [(*each[:3], last.get(each[1]) != (action, index)) for index, each in enumerate(outcomes)]
        for action, outcomes in enumerate(actions)
    ]


OUTCOME_SLIPS = [
    Slip(
        "drops-terminal-reward",
        "An outcome that ends the episode adds nothing to your sum. Only what follows it is "
        "worth 0: its reward still counts.",
        reading.ENDINGS,
        read=_each(lambda outcomes: [outcome for outcome in outcomes if not outcome[3]]),
    ),
    Slip(
        "final-states-are-zero",
        "You give 0 to states in which an episode can end. Such a state may have a value of its "
        "own: it is an outcome that is terminal, not a state.",
        reading.ENDINGS,
        read=[
            _without_final_states,
            lambda mdp: _without_absorbing(mdp, lambda state, to, ends: ends and to == state),
            lambda mdp: _without_absorbing(mdp, lambda state, to, ends: ends),
        ],
    ),
    Slip(
        "self-loop-is-terminal",
        "You treat an outcome that stays in its state as the end. Only `terminated` ends anything.",
        reading.ENDINGS,
        read=_by_state(lambda state, p, to, reward, ends: (p, to, reward, ends or to == state)),
    ),
    Slip(
        "bootstraps-from-same-state",
        "Your update reads V at `state`, not at `next_state`.",
        reading.BELLMAN,
        read=_by_state(lambda state, p, to, reward, ends: (p, state, reward, ends)),
    ),
    Slip(
        "outcomes-missed",
        "Some outcomes of an action never count. An expected update sums over all of them.",
        reading.BELLMAN,
        read=[
            _each(lambda outcomes: outcomes[-1:]),
            _each(lambda outcomes: outcomes[:1]),
            _each(_up_to_first_ending),
            _each(lambda outcomes: [(1.0, *outcomes[0][1:])]),
            _each(lambda outcomes: [(1.0, *max(outcomes)[1:])]),
        ],
    ),
    Slip(
        "outcomes-overwrite",
        "Outcomes that lead to the same state overwrite each other. Each has its own chance and "
        "its own reward.",
        reading.DOCSTRING,
        read=[
            _each(lambda outcomes: list({outcome[1]: outcome for outcome in outcomes}.values())),
            _each(_last_reward_per_state),
            _each(lambda outcomes: list(set(outcomes))),
            _each(lambda outcomes: _last_leads_on([outcomes])[0]),
            lambda mdp: list(map(_last_leads_on, mdp)),
        ],
    ),
    Slip(
        "rare-events-dropped",
        "You leave out actions or outcomes whose chance is small. A rare event with a large "
        "reward still moves the mean.",
        reading.BELLMAN,
        read=[*map(_likelier_than, _RARE), *[None] * 3],
        chances=[*[None] * 3, *(lambda pi, least=least: pi * (pi > least) for least in _RARE)],
    ),
    Slip(
        "probabilities-ignored",
        "You do not weight the outcomes by their probabilities.",
        reading.BELLMAN,
        read=[
            _each(lambda outcomes: [(1.0, *outcome[1:]) for outcome in outcomes]),
            _each(lambda outcomes: [(1 / len(outcomes), *outcome[1:]) for outcome in outcomes]),
        ],
    ),
]
