"""For staff only: wrong ways to choose an action or a next value, by the id of the mistake.

`explain` tests records against them, and the course's error models run them.
"""

from collections.abc import Callable, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from ..runtime.judge import Table
from .choices import Mask
from .replay import Rows, near_best

Form = Mapping[str, Any]


def policy(values: Table, epsilon: float, form: Form, greedy: Mask) -> tuple[Table, Mask]:
    """Each action's probability for each row of `values`, and which actions are favoured."""
    favoured = form["favours"](values) if "favours" in form else greedy
    exploit = _shares(form["ties"](favoured) if "ties" in form else favoured)
    explore = _shares(form["explores"](exploit)) if "explores" in form else 1 / values.shape[1]
    rate = form["rate"](epsilon, values) if "rate" in form else epsilon
    if "every_tie" in form:
        exploit = favoured.astype(float)
    return _shares(rate * explore + (1 - rate) * exploit), favoured


def _shares(weights: Any) -> Table:
    """Rows that sum to 1. A row with no weight at all is uniform."""
    ones = np.ones((weights.shape[1], 1))
    weights = np.where(weights @ ones > 0, weights, 1.0)
    return np.asarray(weights / (weights @ ones))


def _columns(mask: Any) -> Any:
    return np.arange(mask.shape[1]) + np.zeros((len(mask), 1), dtype=int)


def _rank(mask: Mask) -> Any:
    return mask * np.cumsum(mask, axis=1)


def _count(mask: Mask) -> Any:
    return mask.sum(axis=1, keepdims=True)


def _random_if(holds: Callable[[Table], Any]) -> Form:
    return {"rate": lambda epsilon, values: np.where(holds(values), 1.0, epsilon)[:, np.newaxis]}


def _from_zero(fallback: Callable[[Table], Any]) -> Form:
    """`fallback` marks what a search that starts at 0 finds, where no value is above 0."""

    def favours(values: Table) -> Any:
        return np.where(values.max(axis=1, keepdims=True) > 0, near_best(values), fallback(values))

    return {"favours": favours}


def _rates(*changes: Callable[[float], float]) -> list[Form]:
    return [{"rate": lambda epsilon, values, change=change: change(epsilon)} for change in changes]


def _at_least(floor: float) -> Callable[[float], float]:
    return lambda epsilon: max(epsilon, floor)


def _within(gap: float) -> Form:
    return {"favours": lambda values: values >= values.max(axis=1, keepdims=True) - gap}


POLICIES: dict[str, list[Form]] = {
    "exploration-skips-greedy": [
        {"explores": lambda exploit: exploit == 0},
        {"explores": lambda exploit: 1 - exploit},
    ],
    "action-never-explored": [
        {"explores": lambda exploit: _columns(exploit) < exploit.shape[1] - 1},
        {"explores": lambda exploit: _columns(exploit) > 0},
        {"explores": lambda exploit: _columns(exploit) < 2},
    ],
    "exploration-not-uniform": [
        {"explores": lambda e: 2 - (_columns(e) == 0) - (_columns(e) == e.shape[1] - 1)},
    ],
    "epsilon-inverted": _rates(lambda e: 1 - e),
    "never-explores": _rates(lambda e: 0.0),
    "always-explores": _rates(lambda e: 1.0),
    "fixed-epsilon": _rates(lambda e: 0.1, lambda e: 0.05, lambda e: 0.2, lambda e: 0.5),
    "explores-at-zero-epsilon": _rates(
        *map(_at_least, (0.01, 0.003, 0.05, 0.1)), lambda e: e or 0.1
    ),
    "coin-is-normal": _rates(NormalDist().cdf),
    "explores-twice": _rates(lambda e: e * (2 - e)),
    "two-coins-must-agree": _rates(lambda e: e * e),
    "epsilon-scaled": [
        *_rates(lambda e: e / 2, lambda e: e / 100, lambda e: min(2 * e, 1)),
        {"rate": lambda e, values: e / values.shape[1]},
        {"rate": lambda e, values: e - e / values.shape[1]},
    ],
    "random-if-any-zero": [
        _random_if(lambda values: (values == 0).any(axis=1)),
        _random_if(lambda values: values.max(axis=1) == 0),
    ],
    "picks-worst-action": [{"favours": lambda values: near_best(-values)}],
    "greedy-by-magnitude": [{"favours": lambda values: near_best(np.abs(values))}],
    "greedy-search-starts-at-zero": [
        _from_zero(lambda v: np.where(_count(v == 0), v == 0, _columns(v) == 0)),
        _from_zero(lambda v: (v == 0) | (_columns(v) == 0)),
        _random_if(lambda values: values.max(axis=1) <= 0),
        _random_if(lambda values: values.max(axis=1) < 0),
    ],
    "position-among-ties": [
        {"ties": lambda tied: _columns(tied) < _count(tied)},
        {"ties": lambda t: np.where(_count(t) > 1, _columns(t) < _count(t), t)},
    ],
    "tie-opens-every-action": [{"ties": lambda tied: tied | (_count(tied) > 1)}],
}
"""Those that show in a whole loop, where ties may be broken in any way."""

CLOSE_VALUES = "close-values-tie"
CLOSE_GAPS = [_within(gap) for gap in (0.01, 0.1, 1.0)]

TIE_POLICIES: dict[str, list[Form]] = {
    "ties-not-random": [
        {"ties": lambda tied: _rank(tied) == 1},
        {"ties": lambda tied: _rank(tied) == _count(tied)},
    ],
    "ties-not-uniform": [
        {"ties": lambda tied: tied * 2.0 ** np.maximum(_rank(tied), 2)},
        {"ties": lambda tied: tied & (_rank(tied) < np.maximum(_count(tied), 2))},
        {"ties": lambda tied: tied & (_rank(tied) <= 2)},
        {"ties": lambda t: (t & (_rank(t) == 1)) | (_rank(t) == _count(t))},
        {"ties": lambda tied: tied * (1.0 + (_rank(tied) == 1))},
    ],
    "ties-only-if-all-equal": [
        {"ties": lambda t: (_rank(t) == 1) | (_count(t) == t.shape[1])},
    ],
    "greedy-share-not-split": [{"every_tie": True}],
}
"""Those that only `epsilon_greedy` forbids."""


class Seen(NamedTuple):
    """What a loop knows when it forms a target."""

    state: int
    action: int
    next_state: int
    next_action: int
    epsilon: float


NextValue = Callable[[Rows, Seen], float]


def best_value(Q: Rows, s: Seen) -> float:
    return max(Q[s.next_state])


def taken_value(Q: Rows, s: Seen) -> float:
    return Q[s.next_state][s.next_action]


def _mean(Q: Rows, s: Seen) -> float:
    return sum(Q[s.next_state]) / len(Q[s.next_state])


def _expected(Q: Rows, s: Seen) -> float:
    return (1 - s.epsilon) * best_value(Q, s) + s.epsilon * _mean(Q, s)


def _same_action(Q: Rows, s: Seen) -> float:
    return Q[s.next_state][s.action]


def _argmax(Q: Rows, state: int) -> int:
    return Q[state].index(max(Q[state]))


_EITHER: dict[str, list[NextValue]] = {
    "keeps-current-action": [_same_action],
    "averages-next-actions": [_expected, _mean],
    "sums-next-actions": [lambda Q, s: sum(Q[s.next_state])],
    "worst-next-action": [lambda Q, s: min(Q[s.next_state])],
}
SARSA_VALUES: dict[str, list[NextValue]] = {
    **_EITHER,
    "uses-best-next-action": [best_value],
    "action-as-value": [lambda Q, s: s.next_action],
    "action-zero-is-false": [lambda Q, s: taken_value(Q, s) if s.next_action else 0.0],
    "bootstraps-from-same-state": [
        lambda Q, s: Q[s.state][s.next_action],
        lambda Q, s: Q[s.state][s.action],
    ],
}
Q_LEARNING_VALUES: dict[str, list[NextValue]] = {
    **_EITHER,
    "uses-action-taken": [taken_value],
    "argmax-as-value": [lambda Q, s: _argmax(Q, s.next_state)],
    "maximum-has-a-floor": [
        lambda Q, s: max(0.0, best_value(Q, s)),
        lambda Q, s: max(-1.0, best_value(Q, s)),
        lambda Q, s: max(-999.0, best_value(Q, s)),
        lambda Q, s: max(-1000.0, best_value(Q, s)),
    ],
    "maximum-of-tried-actions": [lambda Q, s: max(filter(None, Q[s.next_state]), default=0.0)],
    "maximum-misses-actions": [
        lambda Q, s: max(Q[s.next_state][:-1] or Q[s.next_state]),
        lambda Q, s: max(Q[s.next_state][1:] or Q[s.next_state]),
        lambda Q, s: max(Q[s.next_state][:4]),
    ],
    "maximum-by-magnitude": [lambda Q, s: max(Q[s.next_state], key=abs)],
    "maximum-of-whole-table": [lambda Q, s: max(map(max, Q))],
    "maximum-over-states": [lambda Q, s: max(row[s.action] for row in Q)],
    "best-action-of-wrong-state": [lambda Q, s: Q[s.next_state][_argmax(Q, s.state)]],
    "bootstraps-from-same-state": [
        lambda Q, s: max(Q[s.state]),
        lambda Q, s: Q[s.state][s.action],
        lambda Q, s: Q[s.state][_argmax(Q, s.next_state)],
    ],
}
AFTER_TRUNCATION: list[NextValue] = [best_value, _same_action, _expected]
