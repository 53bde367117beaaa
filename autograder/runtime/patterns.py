"""Say what the failures have in common, and only what the cases show."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .judge import Table, as_table, differing, margin, matches
from .outputs import Opaque, Raised
from .show import number
from .suite import Case, Exercise

_MIN_CASES = 3
# With fewer failures than these, a condition is stated as an observation and not as a rule.
_MIN_FOR_EXACTLY, _MIN_FOR_ONLY = 5, 15
_MAX_CHANCE = 0.05
"""A condition is mentioned only if failures scattered at random would seldom fit one so well."""


def find_pattern(
    exercise: Exercise, outputs: dict[int, Any], wrong: Sequence[int], named: bool
) -> str | None:
    """When the answer is wrong and, unless its mistake has been `named` already, how."""
    cases = exercise.cases
    plain = [i for i in outputs if cases[i].is_like(cases[0])]
    failing = sorted(set(plain).intersection(wrong))
    # Counts and conditions leave out judged cases, so they would mislead if those fail too.
    if not failing or (named and any(cases[index].judge for index in wrong)):
        return None
    sentences = [_condition(exercise, plain, failing)]
    if not named:
        sentences.append(_ignored(exercise, outputs))
        sentences.append(_symptom(exercise, [(cases[i], outputs[i]) for i in failing]))
    return " ".join(filter(None, sentences)) or None


@cache
def _conditions(exercise: Exercise) -> tuple[list[str], NDArray[np.bool_], int]:
    """Each feature, then each two together; and how many are single features."""
    features = exercise.features
    pairs = itertools.combinations(features, 2)
    conditions = features | {f"{a} and {b}": features[a] & features[b] for a, b in pairs}
    holds = np.array(list(conditions.values()), dtype=bool).reshape(-1, len(exercise.cases))
    return list(conditions), holds, len(features)


def _condition(exercise: Exercise, plain: list[int], failing: list[int]) -> str | None:
    if len(failing) == len(plain):
        return f"Wrong in all {len(plain)} cases." if len(plain) >= _MIN_CASES else None
    phrases, holds, n_single = _conditions(exercise)
    sizes = holds[:, plain].sum(axis=1)
    passing = sorted(set(plain).difference(failing))

    def tightest(group: list[int]) -> int | None:
        """The condition that holds throughout `group` and least often outside it."""
        # A second feature must earn its place, or it would be there by accident.
        tries = np.where(np.arange(len(phrases)) < n_single, n_single, 20 * len(phrases))
        with np.errstate(divide="ignore"):
            log_chance = np.log(tries) + len(group) * np.log(sizes / len(plain))
        # A condition that nearly always holds says something only if it mostly goes with the group.
        empty = (sizes > 0.7 * len(plain)) & (sizes > 1.5 * len(group))
        log_chance[empty | ~holds[:, group].all(axis=1)] = np.inf
        if not phrases or log_chance.min() > np.log(_MAX_CHANCE):
            return None
        return int(log_chance.argmin())

    if (best := tightest(failing)) is not None:
        if len(failing) < (_MIN_FOR_EXACTLY if sizes[best] == len(failing) else _MIN_FOR_ONLY):
            which = "the one failing case" if len(failing) == 1 else "every failing case"
            return f"Wrong in {len(failing)} of {len(plain)} cases. In {which}, {phrases[best]}."
        if sizes[best] == len(failing):
            return f"Wrong exactly when {phrases[best]}."
        return f"Wrong only when {phrases[best]} (in {len(failing)} of {sizes[best]} such cases)."
    if (best := tightest(passing)) is not None:
        return f"Right only when {phrases[best]}."
    always = np.where(holds[:n_single, passing].any(axis=1), 0, sizes[:n_single])
    if n_single and always.max() * np.log(len(failing) / len(plain)) < np.log(
        _MAX_CHANCE / n_single
    ):
        return f"Always wrong when {phrases[int(always.argmax())]}, and in some other cases."
    if 10 * len(failing) <= len(plain):
        return f"Right in all but {len(failing)} of {len(plain)} cases: look for a rare corner."
    return None


def _ignored(exercise: Exercise, outputs: dict[int, Any]) -> str | None:
    """Name the arguments that never changed the result when they should have."""
    ignored, tested = [], 0
    for parameter, pairs in exercise.contrasts.items():
        tables = [(as_table(outputs.get(i)), as_table(outputs.get(j))) for i, j in pairs]
        if len(tables) >= _MIN_CASES and all(a is not None and b is not None for a, b in tables):
            tested += 1
            if all(matches(a, b, 1e-12) for a, b in tables):
                ignored.append(f"`{parameter}`")
    if not ignored or len(ignored) == tested > 1:
        return None
    return f"Changing {' or '.join(ignored)} alone has no effect on your result."


def _symptom(exercise: Exercise, failures: list[tuple[Case, Any]]) -> str | None:
    """The first thing that is true of every wrong result, or else of most."""
    if len(failures) < _MIN_CASES and not all(
        isinstance(output, Raised) or malformation(case, output) for case, output in failures
    ):
        return None
    seen = Counter(each for failure in failures for each in _observations(exercise, *failure))
    if not seen:
        return None
    sentence, count = seen.most_common(1)[0]
    if count == len(failures):
        return f"Where it is wrong, {sentence}."
    if 3 * count >= 2 * len(failures):
        return f"In {count} of the {len(failures)} failing cases, {sentence}."
    return None


def malformation(case: Case, output: Any) -> str | None:
    """What is amiss with a result before any of its numbers is compared."""
    if isinstance(output, Opaque):
        return f"the function returns {output.description}"
    if isinstance(output, Raised):
        return None
    if output is None:
        return "the function returns None"
    if case.judge is not None or not isinstance(case.expected, np.ndarray | float):
        return None
    table = as_table(output)
    if table is None:
        return f"the function returns a {type(output).__name__}, not a table of numbers"
    if table.shape != np.shape(case.expected):
        if table.ndim == 0:
            return "the function returns one number, not the whole table"
        return "the result has the wrong shape"
    return None if np.isfinite(table).all() else "the result holds NaN or infinity"


def _observations(exercise: Exercise, case: Case, output: Any) -> Iterator[str]:
    """True things about one wrong result, the most telling first."""
    if isinstance(output, Raised):
        yield f"the call raises {output.kind}"
        yield "the call raises an exception"
        return
    if malformed := malformation(case, output):
        yield malformed
        return
    got = as_table(output)
    if got is None or not isinstance(case.expected, np.ndarray | float):
        return
    expected = np.asarray(case.expected, dtype=float)
    slack = margin(expected, case.tolerance)
    differs = differing(got, expected, case.tolerance)
    error = (got - expected)[differs]
    before = as_table(case.args[0]) if case.args and isinstance(case.args[0], np.ndarray) else None
    if before is not None and before.shape != expected.shape:
        before = None
    if before is not None and (got == before).all():
        yield f"`{exercise.parameters[0]}` comes back unchanged"
    if not got.any():
        yield "the result is all zeros"
    if before is not None and (differs & (expected == before)).any():
        yield f"an entry of `{exercise.parameters[0]}` changes that should stay as it was"
    start = np.zeros_like(expected) if before is None else before
    if (ratio := _ratio(got - start, expected - start)) is not None:
        yield f"the {'result' if before is None else 'change'} is {ratio} times what it should be"
    if (got[differs] == 0).all():
        yield "the wrong entries are 0"
    if (got[differs] == got[differs].round()).all():
        yield "the wrong entries are whole numbers"
    if (expected[differs] == 0).all():
        yield "the wrong entries should be 0"
    if (np.abs(error) <= slack + 1e-2 * max(1.0, np.abs(expected).max())).all():
        yield "it is off by under 1% of the largest value, as after rounding or stopping early"
    if before is None and (np.abs(got) < np.abs(expected))[differs].all():
        yield "the values fall short: they are nearer to 0 than they should be"
    if (error > 0).all():
        yield "the wrong entries are too high"
    if (error < 0).all():
        yield "the wrong entries are too low"
    if before is not None and not (differs & (expected == before)).any():
        yield "no other entry changes, but the one that should gets the wrong value"


def _ratio(got: Table, expected: Table) -> str | None:
    largest = np.abs(expected).argmax()
    if expected.flat[largest] == 0 or np.abs(got).max() > 1e100:
        return None
    ratio = float(got.flat[largest] / expected.flat[largest])
    shown = float(f"{ratio:.3g}")
    return number(shown) if shown != 1 and matches(got, ratio * expected, 1e-6) else None
