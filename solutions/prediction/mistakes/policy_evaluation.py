"""The error model of `policy_evaluation`."""

import itertools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.authoring import Slip, Unpredictable
from autograder.rl.prediction_tasks import Model

from ...common import reading
from ...common.numbers import Table
from ...common.result_slips import RESULT_SLIPS, finished
from ...common.target_slips import ending_slips
from . import sections
from .borrowed import Parts, discount_of, gamma_slips, picked
from .episodes import Values
from .equations import fixed_point
from .outcomes import OUTCOME_SLIPS
from .stopping import STOPPING_SLIPS

Terms = list[tuple[float, float, int]]
"""One action's share of an update is the sum of `constant + factor * V[state]` over these."""

IN_PLACE = {"in_place": True}
SKIPS_LAST_SWEEP = {"skips_last_sweep": True}
_MATTER_IN_LONG_RUNS = {*IN_PLACE, *SKIPS_LAST_SWEEP, "sweeps"}
_LONG_RUN = 40


def model(
    mdp: Model, policy: Table, gamma: float, tol: float, max_sweeps: int, **parts: Any
) -> Any:
    terms = _terms(mdp, policy, discount_of(parts, 1.0, gamma), parts)
    if "solves" in parts:
        return finished(_solved(terms), parts)
    size = parts.get("size", lambda change: max(map(abs, change)))
    V = [parts.get("start", 0.0)] * len(mdp)
    # Most slips show within a few sweeps, and recording them over thousands would slow the build.
    longest = 11_000 if parts.keys() <= _MATTER_IN_LONG_RUNS else _LONG_RUN
    max_sweeps = parts["sweeps"](max_sweeps) if "sweeps" in parts else max_sweeps
    for count in range(longest + 1 if "unlimited" in parts else max_sweeps):
        if count == longest:
            raise Unpredictable
        if "aliases" in parts and count:
            return finished(np.array(_sweep(V, terms, {**parts, **IN_PLACE})), parts)
        new = _sweep(V, terms, parts)
        change = list(map(operator.sub, new, V))
        if "rtol" in parts:
            change = np.maximum(np.abs(change) - parts["rtol"] * np.abs(V), 0).tolist()
        converged = parts.get("below", operator.lt)(size(change), tol)
        if not (converged and "skips_last_sweep" in parts):
            V = new
        if converged:
            break
    else:
        if "gives_up" in parts:
            return None
    return finished(np.array(V, dtype=float), parts)


def _term(pi: float, p: float, reward: float, gamma: float) -> tuple[float, float]:
    return pi * p * reward, pi * p * gamma


def _terms(mdp: Model, policy: Table, gamma: float, parts: Parts) -> list[list[Terms]]:
    chances = (parts["chances"](policy) if "chances" in parts else policy).tolist()
    alive = parts.get("alive", operator.not_)
    term: Callable[..., tuple[float, float]] = parts.get("term", _term)
    scale = gamma if "discounts_reward" in parts else 1.0
    if "read" in parts:
        mdp = parts["read"](mdp)
    return [
        [
            [
                (*term(pi, p, scale * reward, gamma * alive(terminated)), to)
                for p, to, reward, terminated in outcomes
            ]
            for pi, outcomes in zip(row, actions, strict=True)
        ]
        for row, actions in zip(chances, mdp, strict=True)
    ]


def _sweep(V: Values, terms: list[list[Terms]], parts: Parts) -> Values:
    new = V.copy()
    seen = new if "in_place" in parts or "unfinished" in parts else V
    for state, actions in enumerate(terms):
        if "unfinished" in parts:
            new[state] = 0.0
            for constant, factor, to in itertools.chain(*actions):
                new[state] += constant + factor * seen[to]
            continue
        shares = [sum([c + factor * seen[to] for c, factor, to in action]) for action in actions]
        value = parts.get("combine", sum)(shares)
        new[state] = parts["store"](value, V[state]) if "store" in parts else value
    return new


def _solved(terms: list[list[Terms]]) -> Table:
    flow, R = np.zeros((len(terms), len(terms))), np.zeros(len(terms))
    for state, actions in enumerate(terms):
        for constant, factor, to in itertools.chain(*actions):
            R[state] += constant
            flow[state, to] += factor
    return fixed_point(flow, R, longest=1e7)


def _likeliest(policy: Table) -> Table:
    return np.asarray(np.eye(policy.shape[1])[policy.argmax(axis=1)])


SLIPS = [
    *picked(
        ending_slips("V(s′)"),
        "bootstraps-past-terminal",
        "terminal-flag-inverted",
        "bitwise-not-on-flag",
    ),
    *gamma_slips("V(s′)", with_alpha=False),
    *RESULT_SLIPS,
    *OUTCOME_SLIPS,
    Slip(
        "policy-ignored",
        "You do not weight the actions by their chances under `policy` in that state.",
        reading.BELLMAN,
        common=True,
        chances=[
            lambda policy: np.full_like(policy, 1 / policy.shape[1]),
            np.ones_like,
            _likeliest,
            lambda policy: policy[[0] * len(policy)],
        ],
    ),
    Slip(
        "takes-best-action",
        "You take the best action, as value iteration does. Evaluating a policy averages over "
        "what it would do, good or bad.",
        "Sutton & Barto §4.1 against §4.4.",
        combine=max,
        chances=[np.ones_like, None],
    ),
    Slip(
        "one-action-only",
        "Only the last action counts. Is the sum reset, or assigned, inside the loop over actions?",
        reading.BELLMAN,
        combine=operator.itemgetter(-1),
    ),
    Slip(
        "weight-misses-a-term",
        "A probability multiplies only part of the target. Look at the brackets: the reward and "
        "the next value are weighted together.",
        reading.BELLMAN,
        term=[
            lambda pi, p, reward, gamma: (pi * reward, pi * p * gamma),
            lambda pi, p, reward, gamma: (pi * p * reward, pi * gamma),
            lambda pi, p, reward, gamma: (pi * p * reward, gamma),
            lambda pi, p, reward, gamma: (p * reward, pi * p * gamma),
        ],
    ),
    Slip(
        "discounts-reward-too",
        "You discount the reward as well as the next value. The reward arrives now, and counts "
        "in full.",
        reading.DISCOUNTING,
        discounts_reward=True,
    ),
    Slip(
        "adds-to-old-value",
        "You add the expected target to the old value. An expected update replaces it.",
        sections.SWEEPS,
        store=operator.add,
    ),
    Slip(
        "reads-unfinished-value",
        "You build the sum in V itself, so an outcome that stays in its state reads a half-made "
        "value. Store the new value once it is complete.",
        sections.SWEEPS,
        unfinished=True,
    ),
    Slip(
        "integer-table",
        "V is an array of integers, so every value loses its fraction.",
        reading.DTYPES,
        store=lambda value, old: math.trunc(value),
    ),
    Slip(
        "starts-away-from-zero", "Your V does not start at 0.", reading.DOCSTRING, start=[1.0, 0.5]
    ),
    *STOPPING_SLIPS,
]
