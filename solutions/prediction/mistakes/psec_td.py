"""The error model of `psec_td`: the fixed point of whatever increments a slip gives."""

import math
import operator
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Slip
from autograder.rl.prediction_tasks import Decision

from ...common import reading
from ...common.batch_slips import BATCH_SLIPS, FINAL_STATES_MESSAGE
from ...common.numbers import Table
from ...common.result_slips import RESULT_SLIPS, finished
from ...common.target_slips import ending_slips
from . import sections
from .borrowed import Parts, discount_of, gamma_slips, picked
from .equations import fixed_point
from .psec_weights import WEIGHT_SLIPS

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
    own[(own == 0) | ("undivided" in parts)] = 1.0
    if "sweeps" in parts:
        # Sweeps of increments, with the docstring's alpha.
        left = np.eye(len(R)) - (np.diag(own) - flow) / own.max()
        V = fixed_point(flow / own[:, None], R / own)
        return finished(_short_of(V, left, parts["sweeps"]), parts)
    return finished(parts.get("solve", fixed_point)(flow / own[:, None], R / own), parts)


def _weighted(episodes: Episodes, policy: Table, parts: Parts) -> list[tuple[Decision, float]]:
    chances = (parts["chances"](policy, episodes) if "chances" in parts else policy).tolist()
    frequency = parts.get("frequency", lambda tries, visits, *_: tries / visits)
    ratio = parts.get("ratio", operator.truediv)
    weighted = []
    if "counts_so_far" in parts:
        seen = Counter[Any]()
        for step in _flat(episodes):
            seen.update([step[0], step[:2]])
            weighted.append(
                (step, ratio(chances[step[0]][step[1]], seen[step[:2]] / seen[step[0]]))
            )
        return weighted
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


def _short_of(limit: Table, left: Table, sweeps: int) -> Table:
    """Where sweeps from 0 have got to, if each multiplies the distance to `limit` by `left`."""
    return np.asarray(limit - np.linalg.matrix_power(left, sweeps) @ limit)


def _after_sweeps(count: int) -> Callable[[Table, Table], Table]:
    return lambda flow, R: _short_of(fixed_point(flow, R), flow, count)


def _one_outcome(episodes: Episodes) -> Episodes:
    last = {step[:2]: step for step in _flat(episodes)}
    return [[last[step[:2]] for step in episode] for episode in episodes]


def _one_ending_flag(episodes: Episodes) -> Episodes:
    ends = {(s, a, to): terminated for s, a, _, to, terminated in _flat(episodes)}
    return [[(s, a, r, to, ends[s, a, to]) for s, a, r, to, _ in each] for each in episodes]


def _among_tried(policy: Table, episodes: Episodes) -> Table:
    tried = np.zeros_like(policy)
    for state, action, *_ in _flat(episodes):
        tried[state, action] = policy[state, action]
    return np.asarray(tried / np.maximum(tried.sum(axis=1, keepdims=True), 1e-300))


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
    *WEIGHT_SLIPS,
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
        "old-value-subtracted-once",
        "Your value is the sum of a state's weighted targets. Every one of its increments "
        "subtracts V(s), so it is their mean.",
        sections.PSEC,
        undivided=True,
    ),
    Slip(
        "one-outcome-kept",
        "You keep one outcome, or one `terminated`, where the batch has several. That suffices in "
        "the gridworld, but the same action may turn out differently each time.",
        reading.MODEL,
        read=[_one_outcome, _one_ending_flag],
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
        solve=lambda flow, R: fixed_point(flow.T, R),
    ),
    Slip(
        "system-nudged",
        "You nudge the equations away from being singular, by a cap on γ or an addition to the "
        "diagonal. Over a long horizon that changes the values; the system is never singular.",
        reading.BELLMAN,
        solve=[
            *(
                lambda flow, R, by=by: fixed_point(flow - by * np.eye(len(R)), R)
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
        solve=[*map(_after_sweeps, (100, 10, 50, 200, 500)), *[None] * 4],
        sweeps=[*[None] * 5, 100, 1000, 5000, 10_000],
    ),
]
