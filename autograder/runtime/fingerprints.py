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
from .outputs import TOO_LARGE, Opaque, Raised
from .show import result_text
from .suite import Exercise

ANYTHING = math.nan
"""Recorded where a mistake's result depends on how the code is written."""
_CONSPIRING = 0.25
_MAX_ENTRIES = 10_000


def fingerprint(output: Any) -> float:
    table = as_table(output)
    if table is None:
        if isinstance(output, Opaque) and output == TOO_LARGE:
            return ANYTHING
        return _label(output.kind if isinstance(output, Raised) else result_text(output))
    if table.size > _MAX_ENTRIES:
        return ANYTHING
    weights, offset = _projection(table.shape)
    value = float(weights.dot(table.ravel()))
    # NaN spreads differently through each way of solving, so where it stands means little.
    return value + offset if math.isfinite(value) else _label("not finite")


def _scale(output: Any) -> float:
    """How far the fingerprint moves if each entry moves by the size of the largest."""
    table = as_table(output)
    if table is None or table.size > _MAX_ENTRIES:
        return 0.0
    scale = max([1.0, *map(abs, table.ravel().tolist())]) * math.sqrt(table.size)
    return scale if math.isfinite(scale) else 0.0


def _label(text: str) -> float:
    return float(zlib.crc32(text.encode()))


@lru_cache(maxsize=256)
def _projection(shape: tuple[int, ...]) -> tuple[Table, float]:
    steps = np.arange(1, math.prod(shape) + 1)
    weights = (0.5 + 0.5 * (steps * math.sqrt(2) % 1)) * np.sign(np.sin(steps**2))
    return weights, _label(str(shape)) / 2**26


@cache
def _references(exercise: Exercise) -> tuple[Table, Table, Table]:
    rows = [(fingerprint(c.expected), _scale(c.expected), c.tolerance) for c in exercise.cases]
    values, scales, tolerances = np.array(rows).T
    return values, scales, tolerances


class Behaviour:
    """The fingerprints of one answer, by case. Cases that never came back have none."""

    def __init__(self, exercise: Exercise, outputs: dict[int, Any], wrong: Sequence[int]) -> None:
        self._catalogue = exercise.catalogue
        reference, scales, tolerances = _references(exercise)
        self._values = np.full(len(reference), np.nan)
        for index, output in outputs.items():
            if output is exercise.cases[index].expected:
                self._values[index] = reference[index]
            else:
                self._values[index] = fingerprint(output)
        # A result that has blown up is known only to so many digits.
        scales = np.fmax(scales, np.abs(self._values - reference))
        compared = sum(case.judge is None for case in exercise.cases)
        self._mostly_known = 2 * np.isfinite(self._values).sum() >= compared
        self._wrong = np.zeros(len(reference), dtype=bool)
        self._wrong[list(wrong)] = True
        # To explain a wrong result, a mistake must come much nearer to it than the answer does.
        self._reference, self._exact = reference, 1e-9 * scales
        nearer = np.maximum(0.3 * np.abs(self._values - reference), self._exact)
        near = 2 * tolerances * scales
        self._slack = np.where(self._wrong, np.minimum(near, nearer), near)

    def digest(self) -> str:
        rounded = [f"{i}:{self._values[i]:.4g}" for i in np.flatnonzero(self._wrong)]
        return f"{zlib.crc32(' '.join(rounded).encode()):08x}"

    def mistakes(self) -> list[str]:
        """The ids that every explanation shares, among those with the fewest mistakes."""
        catalogue = self._catalogue
        if not catalogue.single_ids or not self._mostly_known:
            return []
        explanations = [[row] for row in self._fitting(catalogue.singles, slice(None))] or [
            rows
            for rows in catalogue.pair_rows[self._fitting(catalogue.pairs, catalogue.pair_columns)]
            if self._is_wrong_only_where(rows)
        ]
        named = [{catalogue.single_ids[row] for row in rows} - {""} for rows in explanations]
        fewest = [ids for ids in named if len(ids) == min(map(len, named))]
        return sorted(set.intersection(*fewest)) if fewest else []

    def _is_wrong_only_where(self, rows: NDArray[np.int64]) -> bool:
        """Pairs are recorded on few cases. On the rest, one of the two must be at fault."""
        harmless = (np.abs(self._catalogue.singles[rows] - self._reference) < self._exact).all(
            axis=0
        )
        # Now and then two slips do harm together where neither does alone.
        return bool((self._wrong & harmless).sum() <= _CONSPIRING * self._wrong.sum())

    def _fitting(self, rows: Table, columns: slice | NDArray[np.int64]) -> NDArray[np.intp]:
        distance = np.abs(rows - self._values[columns])
        slack = self._slack[columns]
        contradicted = (distance > slack).any(axis=1)
        wrong = self._wrong[columns]
        confirmed = (distance[:, wrong] <= slack[wrong]).any(axis=1)
        return np.flatnonzero(confirmed & ~contradicted)
