"""Record what diagnosis needs, so that grading and handouts never run an error model."""

import itertools
import pickle
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..authoring import Exercise, Function, Unpredictable, outcome
from ..runtime import wire
from ..runtime.child import invoke
from ..runtime.fingerprints import ANYTHING, fingerprint
from ..runtime.judge import matches
from ..runtime.suite import Case, Catalogue, Mistake


def record_catalogue(exercise: Exercise, cases: list[Case], quick: list[bool]) -> Catalogue:
    """Each slip on every case; each two that can combine on the `quick` cases."""
    ids = [slip.id for slip in exercise.slips]
    if len(set(ids)) < len(ids):
        raise ValueError(f"two slips are called {max(ids, key=ids.count)}")
    mistakes = [Mistake(slip.id, slip.message, slip.reread) for slip in exercise.slips]
    pickled = [pickle.dumps(case.args) for case in cases]

    def row(program: Function, columns: Sequence[int]) -> list[float]:
        values = []
        for column in columns:
            case = cases[column]
            if case.judge is not None:
                values.append(ANYTHING)
                continue
            output = outcome(invoke, program, case.driver, pickle.loads(pickled[column]))
            values.append(ANYTHING if output is Unpredictable else fingerprint(output)[0])
        return values

    compared = any(case.judge is None for case in cases)
    forms = [
        (index, form, rank == 0, slip.common and rank == 0)
        for index, slip in enumerate(exercise.slips if compared else [])
        for rank, form in enumerate(slip.forms)
    ]
    single_ids, singles = [], []
    for (index, form, _, _), variant in itertools.product(forms, [{}, *exercise.variants]):
        if form.keys().isdisjoint(variant):
            single_ids.append(ids[index])
            singles.append(row(exercise.program(form, variant), range(len(cases))))

    columns = [i for i, case in enumerate(cases) if quick[i] and case.judge is None]
    pair_ids, pairs = [], []
    for (a, one, a_first, a_common), (b, other, b_first, b_common) in itertools.combinations(
        forms, 2
    ):
        likely = (a_first and b_first) or a_common or b_common
        if a != b and likely and one.keys().isdisjoint(other):
            pair_ids.append((a, b))
            pairs.append(row(exercise.program(one, other), columns))
    return Catalogue(
        mistakes,
        single_ids,
        np.array(singles, dtype=float).reshape(len(singles), len(cases)),
        np.array(pair_ids, dtype=np.int64).reshape(-1, 2),
        np.array(pairs, dtype=float).reshape(len(pairs), len(columns)),
        np.array(columns, dtype=np.int64),
    )


def record_features(exercise: Exercise, cases: list[Case]) -> dict[str, NDArray[np.bool_]]:
    return {
        phrase: np.array([case.driver is None and bool(holds(*case.args)) for case in cases])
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
