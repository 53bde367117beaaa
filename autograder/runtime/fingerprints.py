"""Recognise recorded mistakes. Each result is reduced to one number, its fingerprint.

Fingerprints let a handout name mistakes without holding their code.
"""

import math
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .judge import Table, as_table
from .outputs import Raised
from .show import result_text
from .suite import Exercise

ANYTHING = math.nan
"""Recorded where a mistake's result depends on how the code is written."""


def fingerprint(output: Any) -> tuple[float, float]:
    """The number, and how far it moves if each entry moves by the largest entry's size."""
    table = as_table(output)
    if table is None:
        return _label(output.kind if isinstance(output, Raised) else result_text(output)), 0.0
    if table.size > 100_000:
        return _label("huge"), 0.0
    weights, offset = _projection(table.shape)
    flat = table.ravel()
    largest = max(map(abs, flat.tolist()), default=0.0)
    value = float(weights.dot(flat)) if largest < 1e200 else math.nan
    if not math.isfinite(value):
        # NaN spreads differently through each way of solving, so where it stands means little.
        return _label("not finite"), 0.0
    return value + offset, max(1.0, largest) * math.sqrt(flat.size)


def _label(text: str) -> float:
    return float(zlib.crc32(text.encode()))


@lru_cache(maxsize=256)
def _projection(shape: tuple[int, ...]) -> tuple[Table, float]:
    steps = np.arange(1, math.prod(shape) + 1)
    weights = (0.5 + 0.5 * (steps * math.sqrt(2) % 1)) * np.sign(np.sin(steps**2))
    return weights, _label(str(shape)) / 2**26


@cache
def _references(exercise: Exercise) -> tuple[Table, Table, Table]:
    values, scales = np.array([fingerprint(case.expected) for case in exercise.cases]).T
    return values, scales, np.array([case.tolerance for case in exercise.cases])


class Behaviour:
    """The fingerprints of one answer, by case. Cases that never came back have none."""

    def __init__(self, exercise: Exercise, outputs: dict[int, Any], wrong: Sequence[int]) -> None:
        self._catalogue = exercise.catalogue
        reference, scales, tolerances = _references(exercise)
        self._values, scales = np.full(len(reference), np.nan), scales.copy()
        for index, output in outputs.items():
            if output is exercise.cases[index].expected:
                self._values[index] = reference[index]
            else:
                self._values[index], scales[index] = fingerprint(output)
        self._wrong = np.zeros(len(reference), dtype=bool)
        self._wrong[list(wrong)] = True
        # To explain a wrong result, a mistake must come much nearer to it than the answer does.
        nearer = np.maximum(0.3 * np.abs(self._values - reference), 1e-9 * scales)
        near = 2 * tolerances * scales
        self._slack = np.where(self._wrong, np.minimum(near, nearer), near)

    def digest(self) -> str:
        rounded = [f"{i}:{self._values[i]:.4g}" for i in np.flatnonzero(self._wrong)]
        return f"{zlib.crc32(' '.join(rounded).encode()):08x}"

    def mistakes(self) -> list[str]:
        """The ids that every explanation shares, among those with the fewest mistakes."""
        catalogue = self._catalogue
        if not catalogue.single_ids or 2 * np.isnan(self._values).sum() > len(self._values):
            return []
        singles = self._fitting(catalogue.singles, slice(None))
        if singles.size:
            ids = {catalogue.single_ids[row] for row in singles}
            return list(ids) if len(ids) == 1 else []
        columns = catalogue.pair_columns
        if self._fitting(catalogue.singles[:, columns], columns).size:
            # One mistake explains these cases and not the rest: no pair can be told from it.
            return []
        pairs = [set(catalogue.pair_ids[row]) for row in self._fitting(catalogue.pairs, columns)]
        shared = set.intersection(*pairs) if pairs else set()
        return [catalogue.mistakes[index].id for index in sorted(shared)]

    def _fitting(self, rows: Table, columns: slice | NDArray[np.int64]) -> NDArray[np.intp]:
        distance = np.abs(rows - self._values[columns])
        slack = self._slack[columns]
        contradicted = (distance > slack).any(axis=1)
        wrong = self._wrong[columns]
        confirmed = (distance[:, wrong] <= slack[wrong]).any(axis=1)
        return np.flatnonzero(confirmed & ~contradicted)
