"""The error model of `model_based_control`."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from autograder.authoring import Slip, Unpredictable

from ...common import reading
from ...common.numbers import Table
from ...common.result_slips import RESULT_SLIPS, finished

PLANNING = "Sutton & Barto §4.4: value iteration and the Bellman optimality equation."
ESTIMATING = "Sutton & Barto §6.3 and §8.1: the maximum-likelihood model."
_MAX_SWEEPS = 1200

Step = tuple[int, int, float, int, bool]


class Counts(NamedTuple):
    tries: Table
    moves: Table


def model(experience: list[Step], n_states: int, n_actions: int, gamma: float, **parts: Any) -> Any:
    steps = parts["read"](experience) if "read" in parts else experience
    counts = Counts(np.zeros((n_states, n_actions)), np.zeros((n_states, n_actions, n_states)))
    paid = defaultdict(list)
    for state, action, reward, next_state, terminated in steps:
        counts.tries[state, action] += 1
        paid[state, action].append((reward, next_state))
        if "alive" in parts or not terminated:
            counts.moves[state, action, next_state] += 1
    divisor = parts["divisor"](counts) if "divisor" in parts else counts.tries
    divisor = np.maximum(divisor, 1) + np.zeros_like(counts.tries)
    P = parts["P"](counts) if "P" in parts else counts.moves / divisor[..., np.newaxis]
    R = np.zeros_like(divisor)
    for pair, own in paid.items():
        R[pair] = parts["R"](own) if "R" in parts else sum(r for r, _ in own) / divisor[pair]
    if "untried" in parts:
        P = np.where(counts.tries[..., np.newaxis] == 0, parts["untried"](n_states), P)
    if "exits_are_zero" in parts:
        exits = [step[3] for step in steps if step[4]]
        P[:, :, exits] = 0
        R[exits], P[exits] = (0, 0) if parts["exits_are_zero"] else (R[exits], P[exits])
    if "discounts_reward" in parts:
        R = gamma * R
    gamma = parts["discount"](gamma) if "discount" in parts else gamma
    Q = _plan(gamma * P, R, counts.tries, parts)
    return finished(parts["hand_back"](Q) if "hand_back" in parts else Q, parts)


def _plan(flow: Table, R: Table, tries: Table, parts: dict[str, Any]) -> Table:
    following = parts.get("following", lambda flow, Q, tries: flow @ Q.max(axis=1))
    settled = parts.get("settled", lambda change: np.abs(change).max() < 1e-7)
    Q, earlier = np.zeros_like(R), np.inf
    for sweep in range(_MAX_SWEEPS):
        Q, previous = R + following(flow, Q, tries), Q
        if settled(Q - previous) or sweep + 1 == parts.get("sweeps") or np.isnan(Q[0, 0]):
            return np.asarray(Q)
        if sweep % 32 == 31:
            change = np.abs(Q - previous).max()
            if change > 0.9 * earlier:
                break
            earlier = change
    # A model that never ends: planners loop, overflow or give up, each in its own way.
    raise Unpredictable


def _by_state(value: Callable[[Table, Table], Any]) -> Callable[..., Any]:
    return lambda flow, Q, tries: flow @ value(Q, tries)


def _best_tried(Q: Table, tries: Table) -> Any:
    return np.where(tries.any(axis=1), np.where(tries > 0, Q, -np.inf).max(axis=1), 0.0)


def _per_try(moves: Table, counts: Counts) -> Any:
    return moves / np.maximum(counts.tries, 1)[..., np.newaxis]


def _mean_of_means(own: list[tuple[float, int]]) -> float:
    return fmean(fmean(r for r, to in own if to == state) for state in {to for _, to in own})


def _one_for_each_pair(steps: list[Step]) -> list[Step]:
    return list({step[:2]: step for step in steps}.values())


SLIPS = [
    *RESULT_SLIPS,
    Slip(
        "bootstraps-past-terminal",
        "You count a terminated step as a move to its `next_state`, so that state's value flows "
        "back. After such a step there is nothing more to earn.",
        reading.ENDINGS,
        common=True,
        alive=True,
    ),
    Slip(
        "final-states-are-zero",
        "You give 0 to every state in which some episode ended. Such a state may also be visited "
        "in the ordinary way: it is a step that is terminal, not a state.",
        reading.ENDINGS,
        exits_are_zero=[True, False],
    ),
    Slip(
        "skips-terminal-step",
        "You leave the terminated steps, or their rewards, out of the model. Only what follows "
        "them is worth 0.",
        reading.ENDINGS,
        read=[
            lambda steps: [step for step in steps if not step[4]],
            lambda steps: [(s, a, 0.0 if end else r, to, end) for s, a, r, to, end in steps],
        ],
    ),
    Slip(
        "terminal-flag-inverted",
        "You have `terminated` the wrong way round: only terminated steps count as moves.",
        reading.ENDINGS,
        read=lambda steps: [(*step[:4], not step[4]) for step in steps],
    ),
    Slip(
        "endings-not-counted",
        "You divide the moves by the number of steps that went on, so the model forgets how "
        "often the action ends the episode.",
        ESTIMATING,
        P=[lambda c: c.moves / np.maximum(c.moves.sum(axis=2, keepdims=True), 1), None],
        divisor=[None, lambda c: c.moves.sum(axis=2)],
    ),
    Slip(
        "no-discount",
        "You leave out γ: the next state's value counts in full.",
        reading.DISCOUNTING,
        common=True,
        discount=lambda gamma: 1.0,
    ),
    Slip(
        "fixed-discount",
        "You discount by a fixed number, not by the `gamma` that you are given.",
        reading.DOCSTRING,
        discount=[lambda gamma: 0.9, lambda gamma: 0.95],
    ),
    Slip(
        "discounts-twice",
        "You multiply the next state's value by γ twice.",
        reading.DISCOUNTING,
        discount=lambda gamma: gamma**2,
    ),
    Slip(
        "discounts-reward-too",
        "You discount the reward as well as the next value. The reward arrives now, in full.",
        reading.DISCOUNTING,
        discounts_reward=True,
    ),
    Slip(
        "one-outcome-kept",
        "Your model keeps one outcome for each state and action, as Dyna-Q's does. Here the same "
        "action can have several, each with its frequency.",
        ESTIMATING,
        read=[_one_for_each_pair, lambda steps: _one_for_each_pair(steps[::-1])],
    ),
    Slip(
        "duplicates-dropped",
        "A step that occurs several times counts only once, as in a set or in `a[index] += 1` "
        "with repeated indices. How often something happened is part of the data.",
        ESTIMATING,
        read=[lambda steps: list(dict.fromkeys(steps)), None],
        P=[None, lambda c: _per_try(c.moves > 0, c)],
    ),
    Slip(
        "likeliest-outcome-only",
        "You plan as if each action always led to its likeliest next state.",
        ESTIMATING,
        P=lambda c: np.eye(len(c.moves))[c.moves.argmax(axis=2)] * c.moves.any(axis=2)[..., None],
    ),
    Slip(
        "divides-by-wrong-count",
        "You divide by the number of steps from the state, or in all. A frequency is among the "
        "steps that took this action in this state.",
        ESTIMATING,
        divisor=[lambda c: c.tries.sum(axis=1, keepdims=True), lambda c: c.tries.sum()],
    ),
    Slip(
        "counts-padded",
        "You divide by one more than the number of tries. That avoids 0/0, but shrinks every "
        "estimate.",
        ESTIMATING,
        divisor=lambda c: c.tries + 1,
    ),
    Slip(
        "rewards-summed",
        "You add up an action's rewards and never divide by the number of tries.",
        ESTIMATING,
        R=lambda own: sum(reward for reward, _ in own),
    ),
    Slip(
        "one-reward-kept",
        "You keep only the latest reward of an action, or of each of its moves. The model needs "
        "their mean.",
        ESTIMATING,
        R=[
            lambda own: own[-1][0],
            lambda own: fmean({to: r for r, to in own}[to] for _, to in own),
        ],
    ),
    Slip(
        "rewards-not-weighted",
        "You average the rewards of an action's next states without their frequencies.",
        ESTIMATING,
        R=_mean_of_means,
    ),
    Slip(
        "untried-actions-break",
        "An action that was never tried gives 0/0, and the NaN spreads. Such an action is worth 0.",
        reading.DOCSTRING,
        untried=lambda n_states: np.nan,
    ),
    Slip(
        "untried-actions-move",
        "Your model lets an untried action lead somewhere, so it picks up value. It is worth 0.",
        reading.DOCSTRING,
        untried=[lambda n_states: 1 / n_states, lambda n_states: np.eye(n_states)[:, np.newaxis]],
    ),
    Slip(
        "maximum-of-tried-actions",
        "Your maximum leaves out untried actions. They are worth 0, which may be the best value.",
        reading.DOCSTRING,
        following=_by_state(_best_tried),
    ),
    Slip(
        "maximum-has-a-floor",
        "Your maximum never goes below 0, as when a running maximum starts there. The best of "
        "negative values is negative.",
        PLANNING,
        following=_by_state(lambda Q, tries: Q.max(axis=1, initial=0)),
    ),
    Slip(
        "evaluates-a-policy",
        "You average over the next state's actions, which values the random policy or the one "
        "that gathered the data. Planning takes the best action.",
        PLANNING,
        following=[
            _by_state(lambda Q, tries: Q.mean(axis=1)),
            _by_state(lambda Q, tries: (Q * tries).sum(axis=1) / np.maximum(tries.sum(axis=1), 1)),
        ],
    ),
    Slip(
        "keeps-current-action",
        "You value the next state by the same action again, not by its best one.",
        PLANNING,
        following=lambda flow, Q, tries: np.einsum("sat,ta->sa", flow, Q),
    ),
    Slip(
        "maximum-outside-expectation",
        "You pick one next action for all next states together. The agent chooses after it has "
        "seen where it is: the maximum goes inside the expectation.",
        PLANNING,
        following=lambda flow, Q, tries: (flow @ Q).max(axis=2),
    ),
    Slip(
        "worst-next-action",
        "You value the next state by its worst action.",
        PLANNING,
        following=_by_state(lambda Q, tries: Q.min(axis=1)),
    ),
    Slip(
        "argmax-as-value",
        "You use the position of the best next action (argmax), not its value (max).",
        PLANNING,
        following=_by_state(lambda Q, tries: Q.argmax(axis=1)),
    ),
    Slip(
        "never-bootstraps",
        "Your values are the mean rewards alone: what follows an action never counts. Does "
        "your loop stop after one sweep, because the old and new tables are one array?",
        PLANNING,
        sweeps=1,
    ),
    Slip(
        "stops-iterating-early",
        "You stop before the values have settled. Sweep until the largest change is below 1e-6.",
        PLANNING,
        sweeps=[100, 50, 10, None, None],
        settled=[
            *[None] * 3,
            lambda change: np.abs(change).max() < 1e-2,
            lambda change: np.abs(change).max() < 1e-3,
        ],
    ),
    Slip(
        "signed-stop",
        "Your stopping test uses the change with its sign, so falling values count as settled.",
        PLANNING,
        settled=lambda change: change.max() < 1e-7,
    ),
    Slip(
        "returns-values-or-policy",
        "You return a value or an action for each state. Return the value of every action.",
        reading.DOCSTRING,
        hand_back=[lambda Q: Q.max(axis=1), lambda Q: Q.argmax(axis=1)],
    ),
]
