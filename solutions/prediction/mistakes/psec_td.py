"""The error model of `psec_td`: the fixed point of whatever increments a slip gives."""

import math
import operator
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Slip, Unpredictable
from autograder.rl.prediction_tasks import Decision

from ...common import reading
from ...common.batch_slips import BATCH_SLIPS, FINAL_STATES_MESSAGE
from ...common.numbers import Table
from ...common.result_slips import RESULT_SLIPS, finished
from ...common.update_rule import ending_slips
from . import sections
from .borrowed import Parts, discount_of, gamma_slips, picked

Episodes = list[list[Decision]]


def model(episodes: Episodes, policy: Table, gamma: float, **parts: Any) -> Any:
    episodes = parts["read"](episodes) if "read" in parts else episodes
    gamma, alive = discount_of(parts, 1.0, gamma), parts.get("alive", operator.not_)
    spread = parts.get("spread", lambda weight, gamma, terminated: (weight, weight, 1.0))
    R, own, flow = np.zeros(len(policy)), np.zeros(len(policy)), np.zeros((len(policy),) * 2)
    for (state, _, reward, to, terminated), weight in _weighted(episodes, policy, parts):
        on_reward, on_next, on_old = spread(weight, gamma, terminated)
        R[state] += on_reward * reward
        flow[state, to] += on_next * gamma * alive(terminated)
        own[state] += on_old
    if "unvisited" in parts and not own.all():
        return R + parts["unvisited"]()
    if "wipes_final" in parts:
        final = [step[3] for episode in episodes for step in episode if step[4]]
        R[final] = flow[final] = 0.0
    own[own == 0] = 1.0
    return finished(parts.get("solve", _solve)(flow / own[:, None], R / own), parts)


def _weighted(episodes: Episodes, policy: Table, parts: Parts) -> list[tuple[Decision, float]]:
    chances = (parts["chances"](policy, episodes) if "chances" in parts else policy).tolist()
    frequency = parts.get("frequency", lambda tries, visits, *_: tries / visits)
    ratio = parts.get("ratio", operator.truediv)
    weighted = []
    for steps in episodes if "counts_by_episode" in parts else [_flat(episodes)]:
        tries = Counter(step[:2] for step in steps)
        visits, uses = Counter(step[0] for step in steps), Counter(step[1] for step in steps)
        weights = {
            (state, action): ratio(
                chances[state][action],
                frequency(count, visits[state], uses[action], len(steps), len(chances[0])),
            )
            for (state, action), count in tries.items()
        }
        weighted += [(step, weights[step[:2]]) for step in steps]
    return weighted


def _flat(episodes: Episodes) -> list[Decision]:
    return [step for episode in episodes for step in episode]


def _solve(flow: Table, R: Table) -> Table:
    system = np.eye(len(R)) - flow
    try:
        V, horizon = np.linalg.solve(system, np.column_stack([R, np.ones(len(R))])).T
    except np.linalg.LinAlgError:
        raise Unpredictable from None
    if not 0 < horizon.min() <= horizon.max() < 1e7:
        # Sweeps would not settle, and solvers each fail in their own way.
        raise Unpredictable
    return V  # type: ignore[no-any-return]


def _inverted(chance: float, frequency: float) -> float:
    if not chance:
        raise Unpredictable
    return frequency / chance


def _after_sweeps(count: int) -> Callable[[Table, Table], Table]:
    def solve(flow: Table, R: Table) -> Table:
        V = _solve(flow, R)
        return V - np.linalg.matrix_power(flow, count) @ V

    return solve


def _one_outcome(episodes: Episodes) -> Episodes:
    last = {step[:2]: step for step in _flat(episodes)}
    return [[last[step[:2]] for step in episode] for episode in episodes]


def _among_tried(policy: Table, episodes: Episodes) -> Table:
    tried = np.zeros_like(policy)
    for state, action, *_ in _flat(episodes):
        tried[state, action] = policy[state, action]
    return tried / np.maximum(tried.sum(axis=1, keepdims=True), 1e-300)  # type: ignore[no-any-return]


SLIPS = [
    *picked(
        ending_slips("V(s′)"),
        "bootstraps-past-terminal",
        "terminal-flag-inverted",
        "never-bootstraps",
    ),
    *gamma_slips("V(s′)", with_alpha=False),
    *picked(BATCH_SLIPS, "duplicates-dropped", "one-episode-only", "transitions-missed"),
    *RESULT_SLIPS,
    Slip(
        "no-correction",
        "Your steps all have weight 1, so this is plain batch TD. It values the policy that the "
        "batch happens to show, not `policy`.",
        sections.PSEC,
        common=True,
        ratio=lambda chance, frequency: 1.0,
    ),
    Slip(
        "weights-whole-error",
        "You weight the whole TD error, or renormalise the policy over the actions tried, which "
        "comes to the same. That is the paper's other variant: here only the target is weighted, "
        "and an untried action counts as worth 0.",
        sections.PSEC,
        common=True,
        chances=_among_tried,
    ),
    Slip(
        "weight-misses-a-term",
        "Your weight multiplies only part of the target. The reward and the next value are "
        "weighted together, at the last step too.",
        sections.PSEC,
        spread=[
            lambda weight, gamma, terminated: (weight, 1.0, 1.0),
            lambda weight, gamma, terminated: (1.0, weight, 1.0),
            lambda weight, gamma, terminated: (1.0 if terminated else weight, weight, 1.0),
        ],
    ),
    Slip(
        "ratio-inverted",
        "Your weight is upside down. An action that the batch shows too often must count less.",
        sections.PSEC,
        ratio=_inverted,
    ),
    Slip(
        "weight-is-not-a-ratio",
        "Your weight does not divide the policy's chance by the batch's frequency. When the two "
        "agree, there is nothing to correct, and it should be 1.",
        sections.PSEC,
        ratio=[
            lambda chance, frequency: chance,
            operator.mul,
            lambda chance, frequency: 1 / frequency,
        ],
    ),
    Slip(
        "weights-clipped",
        "You put a limit on the weights, or on small frequencies. A rare action needs its large "
        "weight to count as much as the policy says.",
        sections.PSEC,
        ratio=[
            lambda chance, frequency, most=most: min(chance / frequency, most)
            for most in (10, 1, 2, 5, 20, 100)
        ],
    ),
    Slip(
        "rare-actions-dropped",
        "You leave out actions that are rare in the batch or under the policy. A rare action "
        "with a large reward still moves the mean.",
        sections.PSEC,
        ratio=[
            *(
                lambda chance, frequency, least=least: chance / frequency * (frequency > least)
                for least in (1e-2, 1e-3)
            ),
            lambda chance, frequency: chance / frequency * (chance > 1e-3),
        ],
    ),
    Slip(
        "frequency-not-per-state",
        "Your frequencies are not taken among the steps from one state. In each visited state, "
        "those of its actions should sum to 1.",
        sections.PSEC,
        frequency=[
            lambda tries, visits, uses, total, n_actions: tries / total,
            lambda tries, visits, uses, total, n_actions: uses / total,
            lambda tries, visits, uses, total, n_actions: tries / uses,
            lambda tries, visits, uses, total, n_actions: tries,
        ],
    ),
    Slip(
        "frequency-assumed-uniform",
        "You divide by the chance of a uniformly random action. PSEC divides by how often the "
        "action really was taken.",
        sections.PSEC,
        frequency=lambda tries, visits, uses, total, n_actions: 1 / n_actions,
    ),
    Slip(
        "counts-padded",
        "You add something to the counts or frequencies, perhaps to avoid dividing by 0. An "
        "action that is in the batch never has the frequency 0.",
        sections.PSEC,
        frequency=[
            lambda tries, visits, uses, total, n_actions: (tries + 1) / (visits + n_actions),
            lambda tries, visits, uses, total, n_actions: tries / (visits + 1),
            *(lambda tries, visits, *_, by=by: tries / visits + by for by in (1e-3, 1e-5, 1e-6)),
        ],
    ),
    Slip(
        "counts-by-episode",
        "You work out the frequencies within each episode. They are over the whole batch.",
        sections.PSEC,
        counts_by_episode=True,
    ),
    Slip(
        "policy-ignored",
        "You do not use the chances that `policy` gives in the step's own state.",
        reading.DOCSTRING,
        chances=[
            lambda policy, episodes: np.full_like(policy, 1 / policy.shape[1]),
            lambda policy, episodes: policy[[0] * len(policy)],
        ],
    ),
    Slip(
        "one-outcome-kept",
        "You keep one outcome for each state and action. That suffices in the gridworld, but an "
        "action may have a different outcome each time.",
        reading.MODEL,
        read=_one_outcome,
    ),
    Slip(
        "skips-terminal-step",
        "You leave out the step that ends an episode. It is a visit, and its reward counts.",
        reading.ENDINGS,
        read=lambda episodes: [episode[:-1] for episode in episodes],
    ),
    Slip(
        "drops-terminal-reward",
        "When the episode ends, your whole target becomes 0. Only what follows is worth 0: the "
        "last reward still counts.",
        reading.ENDINGS,
        spread=lambda weight, gamma, terminated: (0.0 if terminated else weight, weight, 1.0),
    ),
    Slip(
        "discounts-reward-too",
        "You discount the reward as well as the next value. The reward arrives now, and counts "
        "in full.",
        reading.DISCOUNTING,
        spread=lambda weight, gamma, terminated: (gamma * weight, weight, 1.0),
    ),
    Slip("final-states-are-zero", FINAL_STATES_MESSAGE, reading.ENDINGS, wipes_final=True),
    Slip(
        "unvisited-states-break",
        "Your code breaks on a state that no step starts from: it has no visits to divide by, "
        "and no equation. Such a state is worth 0.",
        reading.DOCSTRING,
        unvisited=[lambda: math.nan, lambda: 0 / 0, lambda: np.linalg.inv([[0.0]])],
    ),
    Slip(
        "matrix-transposed",
        "Your transition matrix acts the wrong way round, so value flows forwards from a state "
        "to its successors. Check the order of the indices.",
        reading.BELLMAN,
        solve=lambda flow, R: _solve(flow.T, R),
    ),
    Slip(
        "system-nudged",
        "You nudge the equations away from being singular, by a cap on γ or an addition to the "
        "diagonal. Over a long horizon that changes the values; the system is never singular.",
        reading.BELLMAN,
        solve=[
            *(
                lambda flow, R, by=by: _solve(flow - by * np.eye(len(R)), R)
                for by in (1e-3, 1e-4, 1e-5)
            ),
            *[None] * 3,
        ],
        discount=[
            *[None] * 3,
            *(lambda alpha, gamma, most=most: min(gamma, most) for most in (0.99, 0.999, 0.9999)),
        ],
    ),
    Slip(
        "stops-iterating-early",
        "You stop after a fixed number of sweeps, before the values have settled.",
        reading.BELLMAN,
        solve=[_after_sweeps(count) for count in (100, 10, 50, 200, 500)],
    ),
]
