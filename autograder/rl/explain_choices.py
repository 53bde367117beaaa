"""For staff only: say what is wrong with the way in which actions were chosen.

A mistake is named when all of the choices fit it, and fit no other.
"""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..runtime.judge import Table, as_table
from ..runtime.outputs import Raised
from ..runtime.suite import Case
from .choices import AFTER_STAYING, DOUBT, Choices
from .judge_samples import judge_sample, sampled_choices
from .telltales import fades
from .wrong_rules import CLOSE_GAPS, CLOSE_VALUES, POLICIES, TIE_POLICIES, Form, policy

Explanation = tuple[list[str], str | None]

_COMMON = ("ties-not-random", "exploration-skips-greedy")


class Sample(NamedTuple):
    choices: Choices
    epsilon: float
    failed: bool


def fits_but_for_ties(sample: Sample, form: Form) -> bool:
    choices = sample.choices
    chance, favoured = policy(choices.values, sample.epsilon, form, choices.greedy)
    # Such a choice may have been made from the values before or after the update.
    free = favoured | np.reshape(choices.circumstances.get(AFTER_STAYING, False), (-1, 1))
    return choices.fit(chance * ~free, free)


def _fits_exactly(sample: Sample, form: Form) -> bool:
    values, greedy = sample.choices.values, sample.choices.greedy
    chance, _ = policy(values[:1], sample.epsilon, form, greedy[:1])
    return sample.choices.fit(np.broadcast_to(chance, values.shape), np.zeros_like(greedy))


def fitting(
    samples: Sequence[Sample],
    forms: Mapping[str, Iterable[Form]],
    test: Callable[[Sample, Form], bool],
) -> list[str]:
    telling_first = sorted(samples, key=lambda sample: not sample.failed)
    return [
        name
        for name, its_forms in forms.items()
        if any(all(test(sample, form) for sample in telling_first) for form in its_forms)
    ]


def confuses_close_values(samples: Sequence[Sample]) -> bool:
    """Whether the only fault is to favour actions that are nearly the best."""
    strays = any(sample.choices.explored.any() for sample in samples if sample.epsilon == 0)
    return strays and bool(fitting(samples, {CLOSE_VALUES: CLOSE_GAPS}, fits_but_for_ties))


def exploration_fades(samples: Sequence[Sample]) -> bool:
    return fades([sample.choices for sample in samples if sample.epsilon == 1], DOUBT)


def only_when(features: Mapping[str, Sequence[bool]], failed: Sequence[bool]) -> str | None:
    """The rarest feature that every failure has, unless chance would often give that."""
    wrong = np.array(failed)
    counts = {
        phrase: sum(holds) for phrase, holds in features.items() if np.array(holds)[wrong].all()
    }
    phrase = min(counts, key=counts.__getitem__, default=None)
    if phrase is None or len(features) * (counts[phrase] / len(wrong)) ** wrong.sum() > 0.05:
        return None
    if counts[phrase] == wrong.sum():
        return f"Wrong exactly when {phrase}."
    return f"Wrong only when {phrase} (in {wrong.sum()} of {counts[phrase]} such cases)."


def exploration_pattern(samples: Sequence[Sample]) -> str:
    """How much the code explores, for each epsilon at which that is clearly amiss."""
    amiss = []
    for epsilon in sorted({sample.epsilon for sample in samples if sample.failed}):
        group = [sample.choices for sample in samples if sample.epsilon == epsilon]
        explored = np.concatenate([choices.explored for choices in group])
        due = epsilon * float(np.concatenate([(~c.greedy).mean(axis=1) for c in group]).mean())
        if abs(explored.mean() - due) > 5 * np.sqrt(due * (1 - due) / len(explored)):
            amiss.append(
                f"{100 * explored.mean():.3g}% at epsilon {epsilon:g} (it should be "
                f"{100 * due:.3g}%)"
            )
    if not amiss:
        return "You explore about as often as you should, so look at which action you take when."
    return f"The share of your actions that are not greedy is {', and '.join(amiss[:3])}."


def _in_rotation(actions: Any, period: int) -> bool:
    return period > 1 and len(set(actions[:period])) == period and _repeats(actions, period)


def _repeats(actions: Any, period: int) -> bool:
    return len(actions) > 30 + period and bool((actions[period:] == actions[:-period]).all())


def _name_sampled(samples: Sequence[Sample]) -> list[str]:
    exploring = [s.choices for s in samples if s.epsilon == 1 and s.choices.values.shape[1] > 1]
    exploiting = [s.choices for s in samples if s.epsilon == 0 and s.choices.greedy[0].sum() > 1]
    if all(_repeats(s.choices.actions, 1) for s in samples) and any(
        s.choices.explored.any() for s in samples
    ):
        strays = any(s.choices.explored.any() for s in samples if s.epsilon == 0)
        return ["same-draw-every-call"] * (not strays)
    if all(_in_rotation(c.actions, int(c.greedy[0].sum())) for c in exploiting) or all(
        _in_rotation(c.actions, c.values.shape[1]) for c in exploring
    ):
        return ["actions-in-rotation"]
    forms = POLICIES | TIE_POLICIES
    if singles := fitting(samples, forms, _fits_exactly):
        return singles if len(singles) == 1 else []
    if exploration_fades(samples):
        return ["epsilon-decays"]
    pairs = {
        f"{common} {other}": [
            {**one, **two}
            for one, two in itertools.product(forms[common], forms[other])
            if one.keys().isdisjoint(two)
        ]
        for rank, common in enumerate(_COMMON)
        for other in forms.keys() - set(_COMMON[: rank + 1])
    }
    if found := fitting(samples, pairs, _fits_exactly):
        return sorted(set.intersection(*(set(pair.split()) for pair in found)))
    return [CLOSE_VALUES] * confuses_close_values(samples)


def _name_result(cases: Sequence[Case], outputs: Sequence[Any]) -> list[str]:
    """For a function that returns something other than an action."""
    odd = [
        (case.args[0], output[0])
        for case, output in zip(cases, outputs, strict=True)
        if isinstance(output, list) and output
    ]
    tables = [as_table(result) for _, result in odd]
    tests: dict[str, Callable[[Table, Any, Table | None], bool]] = {
        "returns-value-not-action": lambda q, got, table: type(got) is float and got in q,
        "action-out-of-range": lambda q, got, table: type(got) is int and got == len(q),
        "returns-array-not-action": lambda q, got, table: table is not None and table.ndim > 0,
    }
    return [
        name
        for name, holds in tests.items()
        if len(odd) >= 3 and all(holds(*each, t) for each, t in zip(odd, tables, strict=True))
    ]


_FEATURES: dict[str, Callable[[Table, float], Any]] = {
    "several actions tie for best": lambda q, epsilon: (q == q.max()).sum() > 1,
    "three or more actions tie for best": lambda q, epsilon: (q == q.max()).sum() > 2,
    "epsilon is 0": lambda q, epsilon: epsilon == 0,
    "epsilon is above 0": lambda q, epsilon: epsilon > 0,
    "epsilon is below 1": lambda q, epsilon: epsilon < 1,
    "epsilon is strictly between 0 and 1": lambda q, epsilon: 0 < epsilon < 1,
    "every value is negative": lambda q, epsilon: q.max() < 0,
    "a value is negative": lambda q, epsilon: q.min() < 0,
    "a value is 0": lambda q, epsilon: (q == 0).any(),
    "a value is beyond ±900": lambda q, epsilon: np.abs(q).max() > 900,
    "there is one action": lambda q, epsilon: len(q) == 1,
    "the number of actions is not 4": lambda q, epsilon: len(q) != 4,
}


def explain_epsilon_greedy(cases: Sequence[Case], outputs: Sequence[Any]) -> Explanation:
    failed, samples = [], []
    for case, output in zip(cases, outputs, strict=True):
        q_values, epsilon, calls, _ = case.args
        failed.append(isinstance(output, Raised) or bool(judge_sample(output, *case.args)))
        if choices := sampled_choices(output, q_values, calls):
            samples.append(Sample(choices, epsilon, failed[-1]))
    if not any(failed):
        return [], None
    features = {
        phrase: [bool(holds(*case.args[:2])) for case in cases]
        for phrase, holds in _FEATURES.items()
    }
    pattern = only_when(features, failed)
    # With one action, many a wrong way to explore has nothing to draw from.
    if len(samples) < sum(len(case.args[0]) > 1 for case in cases) or not any(
        sample.failed for sample in samples
    ):
        lost = f"In {len(cases) - len(samples)} of {len(cases)} cases a call gives no action."
        return _name_result(cases, outputs), " ".join(filter(None, [pattern, lost]))
    return _name_sampled(samples), " ".join(filter(None, [pattern, exploration_pattern(samples)]))
