"""Slips in choosing an action, for `epsilon_greedy` and for the loops."""

import itertools
from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring import Form, Slip
from autograder.rl.wrong_rules import CLOSE_GAPS, CLOSE_VALUES, POLICIES, TIE_POLICIES, policy

from ...common import reading
from ...common.numbers import Table

EXPLORING = "Sutton & Barto §2.2 and §5.4: the ε-greedy policy."
RANDOMNESS = "NumPy's guide to random generators."
POLICY_PARTS = ("favours", "rate", "explores", "ties", "every_tie")

_MESSAGES = {
    "exploration-skips-greedy": "When you explore, you leave out the greedy action. Exploring "
    "picks among all actions, so the greedy one gets its ε/n too.",
    "action-never-explored": "Exploring never picks some of the actions. Check the bounds of your "
    "draw: actions count from 0, and NumPy's upper bound is exclusive.",
    "exploration-not-uniform": "Exploring picks the first and last actions half as often as the "
    "others, as when a uniform number is rounded to the nearest action.",
    "epsilon-inverted": "You explore with probability 1 − ε and exploit with ε. Look at which way "
    "your comparison points.",
    "never-explores": "You always take a greedy action, whatever `epsilon` is.",
    "always-explores": "You always act at random, whatever `epsilon` and the values are.",
    "fixed-epsilon": "You explore with a fixed probability, not the `epsilon` that you are given.",
    "explores-at-zero-epsilon": "You explore even when `epsilon` is 0, as a floor on ε, "
    "`epsilon or ...` or a coin with few sides makes you. 0 means never.",
    "coin-is-normal": "You compare ε with a draw from a normal distribution, as `randn` gives, so "
    "you explore at least half of the time. The draw must be uniform on [0, 1).",
    "explores-twice": "You give exploration two chances, so its probability is 2ε − ε². Either "
    "toss a coin or draw from the ε-greedy probabilities, not both.",
    "two-coins-must-agree": "You explore with probability ε², as when two separate draws must "
    "both fall below ε. One draw decides.",
    "epsilon-scaled": "Your chance of exploring is a multiple of ε, not ε itself. It is already "
    "a probability, and is shared among the actions only once.",
    "random-if-any-zero": "You act at random where a value is 0. `q.all() == 0` and `not q.max()` "
    "do not mean that all values are 0, and 0 is a value like any other.",
    "picks-worst-action": "Your greedy action is the one with the lowest value.",
    "greedy-by-magnitude": "You compare values by their size without the sign. −10 is worse "
    "than 1.",
    "greedy-search-starts-at-zero": "When every value is negative you miss the best action, as "
    "when a running maximum starts at 0.",
    CLOSE_VALUES: "You take an action that is only nearly the best for a greedy one. Rounding, a "
    "wide tolerance, or noise that is added to break ties all do that.",
    "ties-not-random": "Among tied best actions you always take the same one, as `argmax` and "
    "`max` do. Each of them must be as likely.",
    "ties-not-uniform": "You break ties at random, but the tied actions are not equally likely.",
    "position-among-ties": "You return a position in your list of best actions, not the action "
    "that stands at that position.",
    "tie-opens-every-action": "When the best actions tie, you pick among all actions. Only the "
    "tied ones are greedy.",
    "ties-only-if-all-equal": "You break a tie at random only when all actions tie. When just "
    "some do, you always take the first.",
    "greedy-share-not-split": "You give each tied action the whole 1 − ε and then rescale, which "
    "shrinks exploration. The tied actions share it.",
}


def with_forms(slip: Slip, forms: Sequence[Form]) -> Slip:
    slip.forms += forms
    return slip


def policy_slips(forms: Mapping[str, list[Form]]) -> list[Slip]:
    return [with_forms(Slip(name, _MESSAGES[name], EXPLORING), forms[name]) for name in forms]


def epsilon_decays(**form: Any) -> Slip:
    return Slip(
        "epsilon-decays",
        "You explore less and less as time goes on. That is often a good idea, but here "
        "`epsilon` is constant.",
        reading.DOCSTRING,
        **form,
    )


@cache
def _edges(
    values: tuple[float, ...], best: tuple[bool, ...], epsilon: float, form: tuple[Any, ...]
) -> list[float]:
    chances = policy(np.array([values], float), epsilon, dict(form), np.array([best]))[0]
    return list(itertools.accumulate(chances[0].tolist()))


def draw(values: Sequence[float], epsilon: float, rng: Generator, parts: Form) -> int:
    """The other parts look only at signs and favourites, which keep coming back: hence a cache."""
    form = tuple([(part, parts[part]) for part in POLICY_PARTS[1:] if part in parts])
    if "favours" in parts:
        best = tuple(parts["favours"](np.array([values]))[0].tolist())
    else:
        best = tuple(map(max(values).__eq__, values))
    signs = tuple([(value > 0) - (value < 0) for value in values])
    edges = _edges(signs, best, epsilon, form)
    return bisect(edges, rng.random() * edges[-1])


_CALLS = itertools.count()


def model(q_values: Table, epsilon: float, rng: Generator, **parts: Any) -> Any:
    if "reseeds" in parts:
        rng = np.random.Generator(np.random.PCG64(parts["reseeds"]))
    if "decay" in parts:
        epsilon = round(epsilon * parts["decay"] ** next(_CALLS), 2)
    if "rotates" in parts and rng.random() >= epsilon:
        greedy = np.flatnonzero(q_values == q_values.max())
        return greedy[next(_CALLS) % len(greedy)]
    action = draw(q_values.tolist(), 1.0 if "rotates" in parts else epsilon, rng, parts)
    return parts["hand_back"](action, q_values) if "hand_back" in parts else action


LOOP_POLICIES = POLICIES | {CLOSE_VALUES: CLOSE_GAPS[:1]}
SLIPS = [
    *policy_slips(LOOP_POLICIES | TIE_POLICIES),
    epsilon_decays(decay=0.999),
    Slip(
        "same-draw-every-call",
        "The same arguments always give the same action, as when each call makes or seeds a "
        "generator with a fixed seed. Draw from the `rng` that you are given.",
        RANDOMNESS,
        reseeds=42,
    ),
    Slip(
        "actions-in-rotation",
        "You take actions in turn, so each call depends on the one before. The frequencies are "
        "right, but the draws must be independent.",
        reading.DOCSTRING,
        rotates=True,
    ),
    Slip(
        "returns-value-not-action",
        "You return an action's value (max), not the action (argmax).",
        reading.DOCSTRING,
        hand_back=lambda action, q_values: q_values[action],
    ),
    Slip(
        "returns-array-not-action",
        "You return an array or a list. Return one action, as an int.",
        reading.DOCSTRING,
        hand_back=lambda action, q_values: np.array([action]),
    ),
    Slip(
        "action-out-of-range",
        "You sometimes return the number of actions, which is one past the last. Actions count "
        "from 0, and `random.randint` includes its upper bound.",
        RANDOMNESS,
        hand_back=lambda action, q_values: action + 1,
    ),
]
