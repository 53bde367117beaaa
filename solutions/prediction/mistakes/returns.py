"""Returns with replaceable parts, and the slips made in them, for all of Monte Carlo."""

import itertools
import math
import operator
from collections.abc import Callable

import numpy as np

from autograder.authoring import Slip, Unpredictable
from autograder.rl.worlds import Episode

from ...common import reading
from . import sections
from .borrowed import Parts

Numbers = list[float]
Formula = Callable[[Numbers, float], Numbers]
"""(rewards, gamma) -> the return of each step"""


def returns_of(episode: Episode, gamma: float, parts: Parts, following: float = 0.0) -> Numbers:
    rewards = [step[1] for step in episode]
    if following:
        rewards[-1] += gamma * following
    returns: Numbers = parts.get("returns", discounted)(rewards, gamma)
    return parts["pairing"](returns, episode) if "pairing" in parts else returns


def _backwards(rewards: Numbers, fold: Callable[[float, float], float]) -> Numbers:
    return list(itertools.accumulate(reversed(rewards), fold, initial=0.0))[:0:-1]


def discounted(rewards: Numbers, gamma: float) -> Numbers:
    return _backwards(rewards, lambda G, reward: reward + gamma * G)


def _folding(fold: Callable[[float, float, float], float]) -> Formula:
    return lambda rewards, gamma: _backwards(rewards, lambda G, reward: fold(G, reward, gamma))


def _by_time(rewards: Numbers, gamma: float) -> Numbers:
    return [gamma**t * reward for t, reward in enumerate(rewards)]


def _from_episode_start(rewards: Numbers, gamma: float) -> Numbers:
    return _backwards(_by_time(rewards, gamma), operator.add)


def _rescaled(rewards: Numbers, gamma: float) -> Numbers:
    powers = gamma ** np.arange(len(rewards), dtype=float)
    with np.errstate(invalid="ignore"):
        return list(np.array(_from_episode_start(rewards, gamma)) / powers)


def _peeled(rewards: Numbers, gamma: float) -> Numbers:
    if 0 < gamma < 1 and gamma ** len(rewards) < 1e-8:
        # Rounding errors grow to any size, and depend on the order of the arithmetic.
        raise Unpredictable
    first = discounted(rewards, gamma)[0]
    return list(itertools.accumulate(rewards[:-1], lambda G, r: (G - r) / gamma, initial=first))


def _cut_off(horizon: Callable[[float], int]) -> Formula:
    def returns(rewards: Numbers, gamma: float) -> Numbers:
        full, steps = discounted(rewards, gamma), horizon(gamma)
        beyond = itertools.chain(full[steps:], itertools.repeat(0.0))
        return [G - gamma**steps * lost for G, lost in zip(full, beyond, strict=False)]

    return returns


def _after(steps: int) -> Callable[[float], int]:
    return lambda gamma: steps


def _until_weight(least: float) -> Callable[[float], int]:
    return lambda gamma: int(math.log(least, gamma)) + 1 if 0 < gamma < 1 else 10**6


def _of_first_match(key: Callable[..., object]) -> Callable[[Numbers, Episode], Numbers]:
    def pairing(returns: Numbers, episode: Episode) -> Numbers:
        first: dict[object, float] = {}
        return [first.setdefault(key(step), G) for step, G in zip(episode, returns, strict=True)]

    return pairing


RETURN_SLIPS = [
    Slip(
        "discounts-from-episode-start",
        "Your powers of γ count from the start of the episode. Each return starts its own clock: "
        "the first reward after a visit counts in full, however late the visit is.",
        sections.RETURNS,
        common=True,
        returns=_from_episode_start,
    ),
    Slip(
        "discounts-reward-too",
        "You discount every reward once too often. The reward of the visit's own step arrives "
        "now, and counts in full.",
        reading.DISCOUNTING,
        returns=_folding(lambda G, reward, gamma: gamma * (reward + G)),
    ),
    Slip(
        "discount-does-not-compound",
        "Your rewards are discounted once at most, however far off they are. Each further step "
        "brings another factor of γ.",
        reading.DISCOUNTING,
        returns=[
            _folding(lambda G, reward, gamma: gamma * reward + G),
            lambda rewards, gamma: [
                reward + gamma * (G - reward)
                for reward, G in zip(rewards, discounted(rewards, 1.0), strict=True)
            ],
        ],
    ),
    Slip(
        "discounts-from-the-end",
        "Your powers of γ run the wrong way: the last reward counts in full, and the nearest one "
        "least.",
        sections.RETURNS,
        returns=lambda rewards, gamma: list(itertools.accumulate(_by_time(rewards[::-1], gamma)))[
            ::-1
        ],
    ),
    Slip(
        "return-looks-back",
        "You add up the rewards that came up to a visit. A return is made of those that come "
        "after it, so it is not known until the episode is over.",
        sections.RETURNS,
        returns=[
            lambda rewards, gamma: discounted(rewards[::-1], gamma)[::-1],
            lambda rewards, gamma: list(itertools.accumulate(_by_time(rewards, gamma))),
        ],
    ),
    Slip(
        "returns-in-reverse",
        "Your returns are in the opposite order to your states: the first visit gets the last "
        "step's return. Did you collect them backwards and not turn them round?",
        sections.RETURNS,
        pairing=lambda returns, episode: returns[::-1],
    ),
    Slip(
        "one-return-for-all",
        "Every visit gets the return of the whole episode. Rewards that came before a visit are "
        "no part of its return.",
        sections.RETURNS,
        pairing=lambda returns, episode: returns[:1] * len(returns),
    ),
    Slip(
        "return-starts-late",
        "Your return leaves out the reward of the visit's own step. The reward in a tuple is the "
        "book's Rₜ₊₁: it comes after `state`.",
        sections.RETURNS,
        returns=[
            lambda rewards, gamma: [*discounted(rewards, gamma)[1:], 0.0],
            lambda rewards, gamma: [gamma * G for G in (*discounted(rewards, gamma)[1:], 0.0)],
        ],
    ),
    Slip(
        "reward-for-return",
        "Your target is the step's own reward. The return also holds all the rewards after it.",
        sections.RETURNS,
        returns=lambda rewards, gamma: rewards,
    ),
    Slip(
        "final-reward-only",
        "Only the episode's last reward enters your returns. That suffices on the random walk, "
        "but any step may pay.",
        sections.RETURNS,
        returns=[
            lambda rewards, gamma: discounted([0.0] * len(rewards[1:]) + rewards[-1:], gamma),
            lambda rewards, gamma: rewards[-1:] * len(rewards),
        ],
    ),
    Slip(
        "drops-terminal-reward",
        "The last reward is missing from your returns. Only what follows the last step is worth "
        "0: its own reward still counts.",
        reading.ENDINGS,
        returns=lambda rewards, gamma: discounted([*rewards[:-1], 0.0][: len(rewards)], gamma),
    ),
    Slip(
        "return-not-reset",
        "Each of your returns still holds the earlier ones. Is the sum set to 0 for each visit?",
        sections.RETURNS,
        pairing=lambda returns, episode: list(itertools.accumulate(returns)),
    ),
    Slip(
        "return-counted-twice",
        "You add the new return to the old one, so later rewards count several times over. Is "
        "there a `+=` where you meant `=`?",
        sections.RETURNS,
        returns=_folding(lambda G, reward, gamma: G + reward + gamma * G),
    ),
    Slip(
        "zero-reward-takes-no-time",
        "You pass over steps that pay 0. They take time all the same, so they discount what "
        "comes after them.",
        reading.TRUTH,
        returns=_folding(lambda G, reward, gamma: reward + gamma * G if reward else G),
    ),
    Slip(
        "integer-returns",
        "Your returns pass through integers, and lose their fractions.",
        reading.DTYPES,
        returns=[
            lambda rewards, gamma: list(map(math.trunc, discounted(rewards, gamma))),
            _folding(lambda G, reward, gamma: math.trunc(reward + gamma * G)),
        ],
    ),
    Slip(
        "divides-by-discount",
        "You seem to divide by γ or its powers. That fails when gamma is 0, and in a long episode "
        "the powers underflow, or rounding errors grow at every step.",
        sections.RETURNS,
        returns=[_rescaled, _peeled],
    ),
    Slip(
        "return-cut-short",
        "You stop adding rewards after some number of steps, or once their weight is small. A "
        "distant reward can be large: a return runs to the end of the episode.",
        sections.RETURNS,
        returns=[
            *(_cut_off(_after(steps)) for steps in (100, 50, 200, 500, 1000)),
            *(_cut_off(_until_weight(least)) for least in (1e-2, 1e-3, 1e-4)),
        ],
    ),
]

FIRST_RETURN_REUSED = Slip(
    "first-return-reused",
    "A later visit gets the return of an earlier one. `list.index` does that, as it finds the "
    "first match. Each visit has a return of its own.",
    sections.VISITS,
    pairing=[_of_first_match(operator.itemgetter(0)), _of_first_match(tuple)],
)
