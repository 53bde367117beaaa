"""The error model of `certainty_equivalence`."""

from collections import defaultdict
from collections.abc import Callable
from statistics import fmean
from typing import Any

import numpy as np

from autograder.authoring import Slip
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.batch_slips import (
    BATCH_SLIPS,
    FINAL_STATES_MESSAGE,
    as_read,
    final_states,
    with_returns,
)
from ...common.numbers import Table
from ...common.result_slips import RESULT_SLIPS, finished
from .solving import SOLVING_SLIPS, solve


def model(episodes: list[Episode], n_states: int, gamma: float, **parts: Any) -> Any:
    final = list(final_states(episodes))
    episodes = as_read(episodes, n_states, parts)
    if "discount" in parts:
        gamma = parts["discount"](gamma)
    if "first_visit" in parts:
        episodes = with_returns(episodes, gamma, parts["first_visit"])
    steps = [step for episode in episodes for step in episode]
    leads_to = parts.get("leads_to", lambda state, to, terminated: None if terminated else to)
    visits, moves = np.zeros(n_states), np.zeros((n_states, n_states))
    paid: list[Episode] = [[] for _ in range(n_states)]
    for step in steps:
        visits[step[0]] += 1
        paid[step[2] if "pays_next_state" in parts else step[0]].append(step)
        if (to := leads_to(step[0], step[2], step[3])) is not None:
            moves[step[0], to] += 1
    divisor = parts["divisor"](visits, moves, episodes) if "divisor" in parts else visits
    divisor = np.where(divisor == 0, 1, divisor)
    P = parts["P"](moves, divisor) if "P" in parts else moves / divisor[:, None]
    reward = parts.get("R", lambda own, divisor, steps: _total(own) / divisor)
    R = np.array(
        [reward(own, n, steps) if own else 0.0 for own, n in zip(paid, divisor, strict=True)]
    )
    if "unvisited" in parts and not visits.all():
        parts["unvisited"](P, R, visits == 0)
    if "before_solving" in parts:
        parts["before_solving"](P, R, gamma, final)
    V = parts.get("solve", solve)(gamma * P, R)
    if "after_solving" in parts:
        V = parts["after_solving"](V, visits, final)
    return finished(V, parts)


def _total(steps: Episode) -> float:
    return sum(step[1] for step in steps)


def _by_edge(steps: Episode) -> list[list[float]]:
    rewards = defaultdict(list)
    for _, reward, next_state, terminated in steps:
        rewards[None if terminated else next_state].append(reward)
    return list(rewards.values())


def _rows_sum_to_one(moves: Table, extra: float = 0.0) -> Table:
    rows: Table = moves / np.maximum(moves.sum(axis=1, keepdims=True) + extra, 1e-300)
    return rows


def _raising(error: type[Exception]) -> Callable[..., None]:
    def fail(*_: Any) -> None:
        raise error

    return fail


def _fill(table: Table, where: Any, value: Any) -> Table:
    table[where] = value
    return table


SLIPS = [
    *BATCH_SLIPS,
    *RESULT_SLIPS,
    Slip(
        "bootstraps-past-terminal",
        "You count a step that ends the episode as a move to its `next_state`, so that state's "
        "value flows back. After such a step there is nothing more to earn.",
        reading.ENDINGS,
        common=True,
        leads_to=lambda state, to, terminated: to,
    ),
    Slip(
        "terminal-flag-inverted",
        "You have `terminated` the wrong way round: only the steps that end an episode count as "
        "moves.",
        reading.ENDINGS,
        leads_to=lambda state, to, terminated: to if terminated else None,
    ),
    Slip(
        "ending-is-self-loop",
        "You count a step that ends the episode as staying in its state, which then goes on "
        "earning.",
        reading.ENDINGS,
        leads_to=lambda state, to, terminated: state if terminated else to,
    ),
    Slip(
        "skips-terminal-step",
        "You leave the step that ends an episode out of the model. It is a visit, and its reward "
        "counts.",
        reading.ENDINGS,
        read=lambda episodes: [episode[:-1] for episode in episodes],
    ),
    Slip(
        "drops-terminal-reward",
        "The reward of a step that ends an episode is missing from your model. Only what follows "
        "that step is worth 0.",
        reading.ENDINGS,
        R=lambda own, divisor, steps: _total([s for s in own if not s[3]]) / divisor,
    ),
    Slip(
        "endings-not-counted",
        "You divide by the number of steps that went on, leaving out those that ended the "
        "episode. Ending is an outcome too: where it can happen, the chances of going on add up "
        "to less than 1.",
        reading.MODEL,
        P=[lambda moves, divisor: _rows_sum_to_one(moves), None],
        divisor=[None, lambda visits, moves, episodes: moves.sum(axis=1)],
    ),
    Slip(
        "final-states-are-zero",
        FINAL_STATES_MESSAGE,
        reading.ENDINGS,
        before_solving=[
            lambda P, R, gamma, final: (_fill(P, final, 0), _fill(R, final, 0)),
            lambda P, R, gamma, final: _fill(P.T, final, 0),
            None,
        ],
        after_solving=[None, None, lambda V, visits, final: _fill(V, final, 0)],
    ),
    Slip(
        "no-discount",
        "You leave out γ: later rewards count in full. That is right only when gamma is 1.",
        reading.DISCOUNTING,
        common=True,
        discount=lambda gamma: 1.0,
    ),
    Slip(
        "fixed-discount",
        "You do not always discount by the `gamma` that you are given: it is fixed, capped, or "
        "replaced when it is 0.",
        reading.DOCSTRING,
        discount=[
            lambda gamma: 0.9,
            lambda gamma: 0.99,
            lambda gamma: min(gamma, 0.99),
            lambda gamma: min(gamma, 0.999),
            lambda gamma: gamma or 1.0,
        ],
    ),
    Slip(
        "discounts-twice",
        "You multiply the next values by γ twice.",
        reading.DISCOUNTING,
        discount=lambda gamma: gamma**2,
    ),
    Slip(
        "discounts-reward-too",
        "You discount the reward as well as the next value. The reward arrives now, and counts "
        "in full.",
        reading.DISCOUNTING,
        before_solving=lambda P, R, gamma, final: _fill(R, ..., gamma * R),
    ),
    Slip(
        "counts-not-normalised",
        "Your transition matrix holds counts, not probabilities.",
        reading.MODEL,
        P=[lambda moves, divisor: moves, None],
        divisor=[None, lambda visits, moves, episodes: np.ones_like(visits)],
    ),
    Slip(
        "divides-columns",
        "You normalise the counts along the wrong axis. Each row is to be divided by the visits "
        "to its own state; `counts / visits` divides the columns.",
        "NumPy's broadcasting rules.",
        P=[
            lambda moves, divisor: moves / divisor,
            lambda moves, divisor: _rows_sum_to_one(moves.T).T,
        ],
    ),
    Slip(
        "divides-by-batch-size",
        "You divide by the size of the batch. A state's probabilities and mean reward are over "
        "the visits to that state.",
        reading.MODEL,
        divisor=[
            lambda visits, moves, episodes: np.full_like(visits, visits.sum()),
            lambda visits, moves, episodes: np.full_like(visits, len(episodes)),
            None,
            None,
        ],
        R=[None, None, lambda own, divisor, steps: _total(own) / len(steps), None],
        P=[None, None, None, lambda moves, divisor: moves / divisor.sum()],
    ),
    Slip(
        "counts-padded",
        "You add something to the counts, perhaps to avoid dividing by 0. That changes the model "
        "for the visited states too: maximum likelihood uses the counts as they are.",
        reading.MODEL,
        divisor=[lambda visits, moves, episodes, by=by: visits + by for by in (1, 1e-3, 1e-2)]
        + [None] * 2,
        P=[
            *[None] * 3,
            lambda moves, divisor: (moves + 1) / (divisor[:, None] + len(moves)),
            lambda moves, divisor: (moves + 1) / (divisor[:, None] + len(moves) + 1),
        ],
    ),
    Slip(
        "moves-not-counted",
        "You note that a move has happened, but not how often. `= 1` in place of `+= 1` does "
        "that, and so does `a[rows, columns] += 1` with repeated indices.",
        reading.MODEL,
        P=[
            lambda moves, divisor: np.sign(moves) / divisor[:, None],
            lambda moves, divisor: _rows_sum_to_one(
                np.column_stack([np.sign(moves), divisor > moves.sum(axis=1)])
            )[:, :-1],
        ],
    ),
    Slip(
        "last-outcome-only",
        "Your model keeps one outcome for each state, and each new one overwrites it. A state can "
        "lead to several places.",
        reading.MODEL,
        read=lambda episodes: [list({s[0]: s for each in episodes for s in each}.values())],
    ),
    Slip(
        "integer-model",
        "Your probabilities or mean rewards pass through integers, and lose their fractions.",
        reading.DTYPES,
        P=[lambda moves, divisor: moves // divisor[:, None], None, None, None],
        R=[
            None,
            lambda own, divisor, steps: _total(own) // divisor,
            lambda own, divisor, steps: int(_total(own) / divisor),
            None,
        ],
        finish=[None, None, None, np.trunc],
    ),
    Slip(
        "rounds-model",
        "You round the probabilities. The error grows with every step that the model looks ahead.",
        reading.DTYPES,
        P=[lambda moves, divisor, n=n: (moves / divisor[:, None]).round(n) for n in (2, 3)],
    ),
    Slip(
        "rewards-summed",
        "You use the total reward seen in a state, not the mean.",
        reading.MODEL,
        R=lambda own, divisor, steps: _total(own),
    ),
    Slip(
        "one-reward-kept",
        "You keep one reward for each state or move, and lose the others. The same move can pay "
        "different amounts: the model takes their mean.",
        reading.MODEL,
        R=[
            lambda own, divisor, steps: own[-1][1],
            lambda own, divisor, steps: own[0][1],
            lambda own, divisor, steps: own[-1][1] / divisor,
            lambda own, divisor, steps: sum(r[-1] * len(r) for r in _by_edge(own)) / divisor,
            lambda own, divisor, steps: sum({s[2]: s[1] for s in own}[s[2]] for s in own) / divisor,
        ],
    ),
    Slip(
        "rewards-not-weighted",
        "In a state's expected reward, your outcomes do not count by how often they happened.",
        reading.MODEL,
        R=[
            lambda own, divisor, steps: fmean(map(fmean, _by_edge(own))),
            lambda own, divisor, steps: sum(map(fmean, _by_edge(own))),
            lambda own, divisor, steps: sum(sum(r) * len(r) for r in _by_edge(own)) / divisor,
            lambda own, divisor, steps: fmean({step[1] for step in own}),
        ],
    ),
    Slip(
        "reward-to-next-state",
        "You credit each reward to the state that the step arrives in. It belongs to the state "
        "that it left.",
        reading.MODEL,
        pays_next_state=True,
    ),
    Slip(
        "unvisited-states-break",
        "Your code breaks on a state that no step starts from: it has no visits to divide by, "
        "and no entry to look up. Such a state is worth 0.",
        reading.DOCSTRING,
        common=True,
        unvisited=[
            lambda P, R, unvisited: _fill(R, unvisited, np.nan),
            _raising(ZeroDivisionError),
            _raising(KeyError),
            _raising(np.linalg.LinAlgError),
        ],
    ),
    Slip(
        "unvisited-states-move",
        "You give a state that no step starts from an equal chance of moving anywhere. The data "
        "says nothing about it, and it is worth 0.",
        reading.DOCSTRING,
        unvisited=[
            lambda P, R, unvisited, extra=extra: _fill(P, unvisited, 1 / (len(R) + extra))
            for extra in (0, 1)
        ],
    ),
    Slip(
        "unvisited-states-dropped",
        "Your result leaves out states that no step starts from. It needs an entry for each of "
        "the `n_states`.",
        reading.DOCSTRING,
        after_solving=[
            lambda V, visits, final: V[visits > 0],
            lambda V, visits, final: V[: max([*np.flatnonzero(visits), *final]) + 1],
        ],
    ),
    Slip(
        "extra-state-returned",
        "Your result still holds the extra state that you added for the end of an episode.",
        reading.DOCSTRING,
        after_solving=lambda V, visits, final: np.append(V, 0.0),
    ),
    *SOLVING_SLIPS,
]
