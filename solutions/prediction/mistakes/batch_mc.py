"""The error model of `batch_mc`."""

import functools
import itertools
import math
from statistics import fmean, median
from typing import Any

import numpy as np

from autograder.authoring import Slip
from autograder.rl.prediction_tasks import without_choices
from autograder.rl.worlds import Episode

from ...common import reading
from ...common.batch_slips import BATCH_SLIPS, FINAL_STATES_MESSAGE, as_read, final_states
from ...common.result_slips import RESULT_SLIPS, finished
from ..psec_td import psec_td
from . import sections
from .borrowed import discount_of, gamma_slips, picked
from .episodes import first_visits, last_visits, times_of
from .returns import FIRST_RETURN_REUSED, RETURN_SLIPS, Numbers, returns_of


def model(episodes: list[Episode], n_states: int, gamma: float, **parts: Any) -> Any:
    final = final_states(episodes) if "wipes_final" in parts else ()
    episodes = as_read(episodes, n_states, parts)
    gamma = discount_of(parts, 1.0, gamma)
    if "bootstraps" in parts:
        return finished(psec_td(without_choices(episodes), np.ones((n_states, 1)), gamma), parts)
    samples: dict[int, Numbers] = {}
    for episode in episodes:
        returns, found = returns_of(episode, gamma, parts), dict[int, Numbers]()
        for t in times_of(episode, parts):
            found.setdefault(episode[t][0], []).append(returns[t])
        for state, own in found.items():
            samples.setdefault(state, []).extend([fmean(own)] if "by_episode" in parts else own)
    if "one_list" in parts:
        samples = dict(enumerate([list(itertools.chain(*samples.values()))] * n_states))
    V = np.zeros(n_states)
    if "unvisited" in parts and len(samples) < n_states:
        V += parts["unvisited"]()
    for state, own in samples.items():
        V[state] = parts["mean"](own, episodes) if "mean" in parts else sum(own) / len(own)
    V[list(final)] = 0.0
    return finished(V[sorted(samples)] if "visited_only" in parts else V, parts)


def _moving(alpha: float, returns: Numbers) -> float:
    return functools.reduce(lambda V, G: V + alpha * (G - V), returns, 0.0)


def _missing_key() -> float:
    raise KeyError


SLIPS = [
    *RETURN_SLIPS,
    FIRST_RETURN_REUSED,
    *gamma_slips("the rest of the return", with_alpha=False),
    *picked(
        BATCH_SLIPS,
        "duplicates-dropped",
        "one-episode-only",
        "transitions-missed",
        "states-swapped",
    ),
    *RESULT_SLIPS,
    Slip(
        "td-for-monte-carlo",
        "Your values build on the values of the states that come next: that is batch TD. Monte "
        "Carlo uses only the returns that really followed each state.",
        "Sutton & Barto, Example 6.4: why Monte Carlo gives V(A) = 0.",
        bootstraps=True,
    ),
    Slip(
        "one-visit-per-episode",
        "You use one visit to a state in each episode. Here every visit counts.",
        sections.VISITS,
        common=True,
        times=[first_visits, last_visits],
    ),
    Slip(
        "last-visit-missed",
        "The last step of an episode is not counted as a visit. It has a return too: its reward.",
        reading.ENDINGS,
        times=lambda episode: range(len(episode) - 1),
    ),
    Slip(
        "returns-cross-episodes",
        "Rewards of one episode leak into the returns of another. Is the running return set to 0 "
        "for each episode?",
        reading.ENDINGS,
        read=[
            lambda episodes: [list(itertools.chain(*episodes[::-1]))],
            lambda episodes: [list(itertools.chain(*episodes))],
        ],
    ),
    Slip(
        "own-size-limit",
        "You use only so many steps or episodes, and lose the rest. All of them count.",
        reading.DOCSTRING,
        read=[
            *(lambda episodes, n=n: [each[:n] for each in episodes] for n in (200, 100, 500, 1000)),
            *(lambda episodes, n=n: episodes[:n] for n in (100, 200, 1000)),
        ],
    ),
    Slip(
        "states-share-one-list",
        "Every state gets the mean of all the returns. `[[]] * n` and `dict.fromkeys(keys, [])` "
        "make one list under many names.",
        "Python's FAQ: how to create a multidimensional list.",
        one_list=True,
    ),
    Slip(
        "mean-of-means",
        "You average within each episode, and then over the episodes. Every visit counts "
        "equally, so an episode with more visits has more say.",
        reading.BATCH,
        by_episode=True,
    ),
    Slip(
        "wrong-divisor",
        "You do not divide a state's total by the number of its own visits.",
        reading.BATCH,
        mean=[
            lambda own, episodes: sum(own) / len(episodes),
            lambda own, episodes: sum(own),
            lambda own, episodes: sum(own) / sum(map(len, episodes)),
            lambda own, episodes: sum(own) / (len(own) + 1),
            lambda own, episodes: sum(own) / (len(own) + 1e-3),
        ],
    ),
    Slip(
        "returns-weighted-unequally",
        "Your returns do not count equally: later ones overwrite or outweigh earlier ones, as "
        "in a single pass with a fixed step. The order of a batch does not matter.",
        reading.BATCH,
        backwards=[True, None] * 3,
        mean=[
            lambda own, episodes, alpha=alpha: _moving(alpha, own)
            for alpha in (1.0, 1.0, 0.5, 0.5, 0.1, 0.1)
        ],
    ),
    Slip(
        "median-for-mean",
        "You take the middle return. That has the least absolute error, not the least squared "
        "error.",
        reading.BATCH,
        mean=lambda own, episodes: median(own),
    ),
    Slip(
        "equal-returns-merged",
        "Returns that are equal count only once, as in a set.",
        reading.BATCH,
        mean=lambda own, episodes: fmean(set(own)),
    ),
    Slip(
        "skips-zero-return",
        "You leave out the returns that are exactly 0. They are samples like any other.",
        reading.TRUTH,
        mean=lambda own, episodes: fmean([G for G in own if G] or [0.0]),
    ),
    Slip("final-states-are-zero", FINAL_STATES_MESSAGE, reading.ENDINGS, wipes_final=True),
    Slip(
        "unvisited-states-break",
        "Your code breaks on a state that is never visited: it has no returns to average. Such "
        "a state is worth 0.",
        reading.DOCSTRING,
        common=True,
        unvisited=[lambda: math.nan, lambda: 0 / 0, _missing_key],
    ),
    Slip(
        "unvisited-states-dropped",
        "Your result leaves out the states that are never visited. It needs an entry for each of "
        "the `n_states`.",
        reading.DOCSTRING,
        visited_only=True,
    ),
]
