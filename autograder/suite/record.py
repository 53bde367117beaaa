"""Record what diagnosis needs, so that grading and handouts never run an error model."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..authoring import Exercise, Form, Function, Unpredictable, copier, outcome
from ..runtime import wire
from ..runtime.child import invoke
from ..runtime.fingerprints import ANYTHING, fingerprint
from ..runtime.judge import Table, matches
from ..runtime.suite import Case, Catalogue, Mistake

_MIN_PAIR_CASES = 8


class _Entry(NamedTuple):
    id: str
    form: Form
    first: bool
    common: bool


def record_catalogue(exercise: Exercise, cases: list[Case], quick: list[bool]) -> Catalogue:
    """Each slip on every case; each two that can combine on a few of the `quick` cases."""
    ids = [slip.id for slip in exercise.slips]
    if len(set(ids)) < len(ids):
        raise ValueError(f"two slips are called {max(ids, key=ids.count)}")
    mistakes = [Mistake(slip.id, slip.message, slip.reread) for slip in exercise.slips]
    fresh = [copier(case.args) for case in cases]

    def row(program: Function, columns: Sequence[int]) -> list[float]:
        values = []
        for column in columns:
            case = cases[column]
            if case.judge is not None:
                values.append(ANYTHING)
                continue
            output = outcome(invoke, program, case.driver, fresh[column]())
            values.append(ANYTHING if output is Unpredictable else fingerprint(output))
        return values

    entries = [
        _Entry(slip.id, form, rank == 0, slip.common and rank == 0)
        for slip in exercise.slips
        for rank, form in enumerate(slip.forms)
    ] + [_Entry("", variant, True, True) for variant in exercise.variants]
    if all(case.judge for case in cases):
        entries = []
    right = np.array([fingerprint(case.expected) for case in cases] if entries else [])
    singles = np.array([row(exercise.program(each.form), range(len(cases))) for each in entries])
    singles = singles.reshape(len(entries), len(cases))
    candidates = [i for i, case in enumerate(cases) if quick[i] and case.judge is None]
    columns = _telling_columns(np.vstack([singles, right]), candidates) if entries else []

    known = {_rounded(values[columns]).tobytes() for values in (*singles, right)}
    pair_rows, pairs = [], []
    for (a, one), (b, other) in itertools.combinations(enumerate(entries), 2):
        likely = (one.first and other.first) or one.common or other.common
        if likely and one.id != other.id and one.form.keys().isdisjoint(other.form):
            values = row(exercise.program(one.form, other.form), columns)
            # Where one mistake would explain as much, the second is not to be named.
            if not other.id or _rounded(np.array(values)).tobytes() not in known:
                pair_rows.append((a, b))
                pairs.append(values)
    return Catalogue(
        mistakes,
        [entry.id for entry in entries],
        singles,
        np.array(pair_rows, dtype=np.int64).reshape(-1, 2),
        np.array(pairs, dtype=float).reshape(len(pairs), len(columns)),
        np.array(columns, dtype=np.int64),
    )


def _rounded(fingerprints: Table) -> Table:
    return np.nan_to_num(fingerprints, nan=np.inf).round(7)


def _telling_columns(rows: Table, candidates: list[int]) -> list[int]:
    """A few of the candidate cases, each the one that tells most further rows apart."""
    rounded = _rounded(rows)
    variety = {column: len(set(rounded[:, column])) for column in candidates}
    chosen: list[int] = []

    def told_apart(column: int) -> tuple[int, int]:
        return len({each.tobytes() for each in rounded[:, [*chosen, column]]}), variety[column]

    most = len({each.tobytes() for each in rounded[:, candidates]})
    while left := [column for column in candidates if column not in chosen]:
        chosen.append(max(left, key=told_apart))
        if len(chosen) >= _MIN_PAIR_CASES and told_apart(chosen[-1])[0] == most:
            break
    return sorted(chosen)


def record_features(exercise: Exercise, cases: list[Case]) -> dict[str, NDArray[np.bool_]]:
    return {
        phrase: np.array([case.is_like(cases[0]) and bool(holds(*case.args)) for case in cases])
        for phrase, holds in exercise.features.items()
    }


def record_contrasts(exercise: Exercise, cases: list[Case]) -> dict[str, list[tuple[int, int]]]:
    keys = {
        index: [wire.dumps(argument) for argument in case.args]
        for index, case in enumerate(cases)
        if case.driver is None and case.judge is None
    }
    contrasts = {}
    for position, parameter in enumerate(exercise.parameters):
        alike = defaultdict(list)
        for index, key in keys.items():
            alike[tuple(key[:position] + key[position + 1 :])].append(index)
        contrasts[parameter] = [
            (i, j)
            for group in alike.values()
            for i, j in itertools.pairwise(group)
            if not matches(cases[i].expected, cases[j].expected, 10 * cases[i].tolerance)
        ]
    return contrasts
