"""One submission's result as JSON, which workers encode so that the main process need not."""

import json
import zlib
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from ..runtime.results import ExerciseResult, Status
from ..runtime.work import Work
from ..submissions import Unpacked


class Verdict(NamedTuple):
    """What the class report counts of one exercise."""

    status: Status
    score: float
    failed_checks: list[str]
    mistakes: list[str]
    behaviour: str | None


@dataclass(frozen=True, slots=True)
class Outline:
    """The part of a result that is small enough to hold for a whole class."""

    exercises: dict[str, Verdict]
    written: dict[str, str]
    notes: list[str]
    flags: list[str]
    refused: bool

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(m for each in self.exercises.values() for m in each.mistakes))


class Record(NamedTuple):
    outline: bytes
    exercises: bytes
    """As they stand in results.json."""
    results: bytes
    """Whole, with the pictures."""
    unpacked: bytes
    """So that changed checks also reach a student whom a later download lacks."""


def to_json(value: object) -> bytes:
    return json.dumps(value, default=vars, separators=(",", ":")).encode()


def make_record(unpacked: Unpacked, results: list[ExerciseResult]) -> Record:
    outline = {
        "exercises": {result.name: _verdict(result) for result in results},
        # A notebook can spell a lone surrogate, which no page could hold.
        "written": {
            question: text.encode(errors="replace").decode()
            for question, text in unpacked.written.items()
        },
        "notes": unpacked.notes,
        "flags": unpacked.flags,
        "refused": unpacked.refusal is not None,
    }
    files = {path: content.decode("latin-1") for path, content in unpacked.work.files.items()}
    kept = vars(unpacked) | {"work": vars(unpacked.work) | {"files": files}}
    return Record(
        to_json(outline),
        to_json([result.to_json() for result in results]),
        zlib.compress(to_json(results), level=1),
        zlib.compress(to_json(kept), level=1),
    )


def _verdict(result: ExerciseResult) -> Verdict:
    return Verdict(
        result.status,
        result.score,
        [check.name for check in result.checks if check.status != "passed"],
        [mistake.id for mistake in result.mistakes],
        result.behaviour,
    )


def read_outline(encoded: bytes) -> Outline:
    fields = json.loads(encoded)
    exercises = {name: Verdict(*verdict) for name, verdict in fields.pop("exercises").items()}
    return Outline(exercises, **fields)


def read_results(encoded: bytes) -> list[ExerciseResult]:
    return _results_reader().validate_json(zlib.decompress(encoded))


@cache
def _results_reader() -> TypeAdapter[list[ExerciseResult]]:
    return TypeAdapter(list[ExerciseResult])


def read_unpacked(encoded: bytes) -> Unpacked:
    fields = json.loads(zlib.decompress(encoded))
    work = fields.pop("work")
    files = {path: text.encode("latin-1") for path, text in work.pop("files").items()}
    return Unpacked(Work(files, **work), **fields)
