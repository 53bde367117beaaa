"""Decide whether results are right. Runs in the trusted process, on plain data."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import wire
from .outputs import Opaque, Raised
from .suite import Case, Check

Table = NDArray[np.float64]
_FEW = 64


@dataclass(frozen=True)
class Objection:
    """What a case's own judge returns for a wrong result. It returns None for a right one."""

    expected: str
    got: str
    mistakes: tuple[str, ...] = ()
    """Ids of mistakes that this one result proves."""


def as_table(value: Any) -> Table | None:
    """`value` as a float array, or None unless it is a number or a rectangle of numbers."""
    if isinstance(value, np.ndarray):
        return value.astype(np.float64, copy=False)
    if not isinstance(value, list | tuple | int | float):
        return None
    try:
        # Through objects, because NumPy would read "0.5" as a number.
        cells = np.array(value, dtype=object)
        if all(issubclass(kind, int | float) for kind in set(map(type, cells.flat))):
            return cells.astype(np.float64)
    except (ValueError, OverflowError, RuntimeError):
        pass
    return None


def margin(expected: Any, tolerance: float) -> float:
    """How far an entry may be from its expected value."""
    return tolerance * max(1.0, float(np.abs(expected).max(initial=0.0)))


def differing(got: Table, expected: Table, tolerance: float) -> NDArray[np.bool_]:
    with np.errstate(all="ignore"):
        return np.asarray(~(np.abs(got - expected) <= margin(expected, tolerance)))


def matches(got: Any, expected: Any, tolerance: float) -> bool:
    """Floats within the tolerance, everything else exactly; any kind of sequence will do."""
    if isinstance(expected, np.ndarray | float):
        table, expected = as_table(got), np.asarray(expected)
        if table is None or table.shape != expected.shape:
            return False
        if expected.dtype.kind != "f":
            tolerance = 0.0
        if table.size > _FEW:
            return not differing(table, expected, tolerance).any()
        # The same test without NumPy, whose overhead would dominate.
        wanted = expected.ravel().tolist()
        slack = tolerance * max([1.0, *map(abs, wanted)])
        gaps = map(abs, map(operator.sub, table.ravel().tolist(), wanted))
        return all(map(operator.le, gaps, repeat(slack)))
    if isinstance(expected, list | tuple):
        return (
            (isinstance(got, list | tuple) or (isinstance(got, np.ndarray) and got.ndim > 0))
            and len(got) == len(expected)
            and all(matches(a, b, tolerance) for a, b in zip(got, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(matches(got[key], value, tolerance) for key, value in expected.items())
        )
    return not isinstance(got, np.ndarray | list | tuple) and bool(got == expected)


def verdict(case: Case, output: Any) -> bool | Objection:
    """True if the output is right; else False, or the objection of the case's own judge."""
    if isinstance(output, Raised | Opaque):
        return False
    if case.judge is not None:
        objection: Objection | None = case.judge.resolve()(output, *case.args)
        return objection or True
    return any(matches(output, accepted, case.tolerance) for accepted in case.accepted)


def property_holds(case: Case, output: Any, outputs: Sequence[Any]) -> bool:
    """Whether a wrong output still has the property that its check is about."""
    if case.ignoring is None and case.twin is None:
        return False
    table = as_table(output)
    if table is None or table.shape != np.shape(case.expected) or not np.isfinite(table).all():
        return False
    if case.twin is not None:
        return case.twin < len(outputs) and matches(outputs[case.twin], table, 2 * case.tolerance)
    assert case.ignoring is not None
    return not (differing(table, case.expected, case.tolerance) & ~case.ignoring).any()


class Shortcut:
    """Judges the usual reply, float arrays of the right shapes, at once and without decoding it."""

    def __init__(self, check: Check) -> None:
        self._check = check
        self._header = check.expected_message[: wire.header_end(check.expected_message)]
        self._expected = np.concatenate([each.ravel() for each in check.expected])
        sizes = [each.size for each in check.expected]
        self._margins = np.repeat([margin(c.expected, c.tolerance) for c in check.cases], sizes)
        self._bounds = np.cumsum([0, *sizes])

    @staticmethod
    @lru_cache(maxsize=1024)  # Bounded, as each counterexample that is tried again is a new check.
    def of(check: Check) -> "Shortcut | None":
        return Shortcut(check) if check.expects_tables else None

    def departures(self, message: bytes) -> dict[int, Table] | None:
        """The outputs that are not the reference's, by case; or None for an unusual reply."""
        if message == self._check.expected_message:
            return {}
        if len(message) != len(self._check.expected_message) or not message.startswith(
            self._header
        ):
            return None
        got = np.frombuffer(message[len(self._header) :], "<f8")
        with np.errstate(all="ignore"):
            near = np.abs(got - self._expected) <= self._margins
        if near.all():
            return {}
        wrong = np.flatnonzero(~np.logical_and.reduceat(near, self._bounds[:-1])).tolist()
        bounds, expected = self._bounds.tolist(), self._check.expected
        return {i: got[bounds[i] : bounds[i + 1]].reshape(expected[i].shape) for i in wrong}
