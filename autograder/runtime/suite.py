"""The frozen suite: every input, expected value and recorded mistake, as plain data."""

import importlib
import io
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import wire

FORMAT = 1


@dataclass(frozen=True)
class Hook:
    """A driver, judge or picture, by name.

    `source` is set if its module is one of the assignment's own files and not an installed one.
    """

    module: str
    name: str
    source: bytes | None = None

    def resolve(self) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(_module(self.module, self.source), self.name)
        return function


@cache
def _module(name: str, source: bytes | None) -> ModuleType:
    if source is None:
        return importlib.import_module(name)
    module = ModuleType(name)
    exec(compile(source, f"<{name}>", "exec"), module.__dict__)
    return module


@dataclass(frozen=True, eq=False)
class Case:
    """One call, and what makes its result right."""

    args: tuple[Any, ...]
    accepted: tuple[Any, ...]
    """The reference's result, then those of any other right variants."""
    tolerance: float
    size: int
    """The length of the call written out, or 0 if it was picked to be a counterexample."""
    informative: bool
    """False if doing nothing gets it right."""
    driver: Hook | None = None
    """Runs beside the student's code as `driver(function, *args)`, in place of a plain call."""
    judge: Hook | None = None
    """Decides as `judge(output, *args)`, in place of a comparison with `accepted`."""
    ignoring: NDArray[np.bool_] | None = None
    """Entries about which the check's property says nothing."""
    twin: int | None = None
    """The case of the same check whose result, says the property, equals this one's."""

    def is_like(self, first: "Case") -> bool:
        """Whether patterns are about this case: it is compared, and called as the first one is."""
        return self.judge is None and self.driver == first.driver

    @property
    def expected(self) -> Any:
        return self.accepted[0]


class _Pickler(pickle.Pickler):
    def reducer_override(self, item: Any) -> Any:
        # Loads several times faster than NumPy's own form, and each student loads a thousand.
        if type(item) is np.ndarray and item.size:
            return np.ndarray, (item.shape, item.dtype.char, bytearray(item.tobytes()))
        return NotImplemented


@dataclass(frozen=True, eq=False)
class Check:
    name: str
    title: str
    public: bool
    points: float
    cases: list[Case]
    picture: Hook | None = None
    """Draws SVG as `picture(cases, outputs)`, or returns None."""
    patience: float = 1.0
    """How many times the suite's time limit it gets."""

    @cached_property
    def expected(self) -> list[Any]:
        return [case.expected for case in self.cases]

    @cached_property
    def expected_message(self) -> bytes:
        return wire.dumps(self.expected)

    @cached_property
    def expects_tables(self) -> bool:
        """Whether each result is compared with an array of floats."""
        return all(
            case.judge is None
            and isinstance(table, np.ndarray)
            and table.size
            and table.dtype == float
            for case, table in zip(self.cases, self.expected, strict=True)
        )

    @cached_property
    def request(self) -> bytes:
        """What a child is told: the calls, the kind and size of a result, and no expected value."""
        judged = any(case.judge for case in self.cases)
        room = 1_000_000 if judged else 10_000 + len(self.expected_message)
        calls = [(case.driver, case.args) for case in self.cases]
        buffer = io.BytesIO()
        _Pickler(buffer, protocol=5).dump((room, calls, self.expects_tables, self.patience))
        return buffer.getvalue()


@dataclass(frozen=True)
class Mistake:
    id: str
    message: str
    reread: str = ""


@dataclass(frozen=True, eq=False)
class Catalogue:
    """What an error model did, as a row of fingerprints for each set of mistakes.

    Columns are the exercise's cases in order. A row of `pairs` holds only `pair_columns`.
    """

    mistakes: list[Mistake]
    single_ids: list[str]
    """The mistake of each row of `singles`; empty where the row is a variant that is right."""
    singles: NDArray[np.float64]
    pair_rows: NDArray[np.int64]
    """For each row of `pairs`, the two rows of `singles` that it combines."""
    pairs: NDArray[np.float64]
    pair_columns: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    points: float
    parameters: list[str]
    checks: list[Check]
    """The public ones first."""
    catalogue: Catalogue
    features: dict[str, NDArray[np.bool_]]
    """For each phrase such as "terminated is true", the cases of which it holds."""
    contrasts: dict[str, list[tuple[int, int]]]
    """For each parameter, pairs of cases that differ in it alone and have different answers."""
    explain: Hook | None = None
    """Diagnoses judged cases as `explain(cases, outputs) -> (mistake ids, pattern or None)`."""

    @cached_property
    def cases(self) -> list[Case]:
        return [case for check in self.checks for case in check.cases]

    def public(self) -> "Exercise":
        checks = [check for check in self.checks if check.public]
        n = sum(len(check.cases) for check in checks)
        return replace(
            self,
            checks=checks,
            catalogue=replace(self.catalogue, singles=self.catalogue.singles[:, :n]),
            features={phrase: holds[:n] for phrase, holds in self.features.items()},
            contrasts={
                parameter: [pair for pair in pairs if max(pair) < n]
                for parameter, pairs in self.contrasts.items()
            },
            explain=None,
        )


@dataclass(frozen=True, eq=False)
class Suite:
    assignment: str
    title: str
    key: str
    """A digest of the content that made it."""
    made_with: list[str]
    """The files of this package that are part of that content."""
    seconds: float
    """The limit for one check."""
    memory_mb: int
    exercises: list[Exercise]
    given: dict[str, bytes]
    """The assignment's own modules, which students' code may import."""
    imports: list[str]
    """The modules of this package that those, or the stubs, import."""

    def public(self) -> "Suite":
        """What may go to students."""
        return replace(
            self, key="", made_with=[], exercises=[each.public() for each in self.exercises]
        )

    def hooks(self) -> Iterator[Hook]:
        for exercise in self.exercises:
            hooks = [exercise.explain, *(check.picture for check in exercise.checks)]
            hooks += [hook for case in exercise.cases for hook in (case.driver, case.judge)]
            yield from dict.fromkeys(filter(None, hooks))

    @cached_property
    def preload(self) -> list[str]:
        """What a launcher must load for its children, which cannot read this package."""
        drivers = {case.driver for exercise in self.exercises for case in exercise.cases}
        installed = {driver.module for driver in drivers if driver and driver.source is None}
        return sorted({*installed, *self.imports})

    def to_bytes(self) -> bytes:
        return wire.dumps((FORMAT, self))

    @staticmethod
    def from_bytes(frozen: bytes) -> "Suite":
        version, suite = wire.loads(frozen, RECORDS)
        if version != FORMAT or not isinstance(suite, Suite):
            raise wire.WireError(f"the suite has format {version}, not {FORMAT}")
        return suite


RECORDS = (Hook, Case, Check, Mistake, Catalogue, Exercise, Suite)
