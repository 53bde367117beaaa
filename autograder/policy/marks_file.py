"""The marks file's rows: whose they are, which work they refer to, and adding the missing ones.

The file is the instructor's. A run adds rows at its end and never changes a byte before them.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..feedback.model import TOTAL as TOTAL
from ..tables import Cell, Row, Table, append_rows, label, read_table, write_table
from .lookup import IdLookup

LATE_PENALTY = "late penalty"
UNANSWERED = "unanswered"
EVERYONE = "*"

_COLUMNS = ("id", "name", "item", "out of", "mark", "comment", "answer", "version")
_OTHER_LABELS = {
    "id": ("student id", "student"),
    "item": ("question", "exercise"),
    "mark": ("marks", "score", "points", "grade"),
    "comment": ("comments", "feedback"),
}
_PREVIEW_LENGTH = 200
# The leading letter keeps a spreadsheet from taking a version for a number or a date.
_VERSION = re.compile(r"(v[0-9a-f]{10})-[0-9a-f]{10}")
# What spreadsheets make of some ids: 1.23457E+11, 1-Mar, Mar-01, or ? for a foreign letter.
_MANGLED_ID = re.compile(r"\?|^\d+[-/.,][\w/.+-]+$|^[A-Za-z]{3}-\d+$")


@dataclass(frozen=True)
class Scheme:
    """The points of each autograded exercise and of each written question, in order."""

    exercises: Mapping[str, float]
    questions: Mapping[str, float] = field(default_factory=dict)

    @property
    def points(self) -> dict[str, float]:
        return {**self.exercises, **self.questions}

    @property
    def max_score(self) -> float:
        return float(sum(self.points.values()))


@dataclass(frozen=True, slots=True)
class HandedIn:
    """What the marks file needs to know of one submission."""

    id: str
    name: str = ""
    written: Mapping[str, str] = field(default_factory=dict)
    """The answers by question id. One that is absent or blank is unanswered."""
    fingerprint: str = ""
    """Any text that changes when the submitted files do."""

    def answer(self, question: str) -> str:
        """The answer without its layout, which may change without the answer changing."""
        return " ".join(unicodedata.normalize("NFC", self.written.get(question, "")).split())

    def version(self, item: str, scheme: Scheme) -> str:
        """Names the student, and the work that a mark for this item is a judgement of."""
        work = self.answer(item) if item in scheme.questions else self.fingerprint
        return f"{_student_tag(self.id)}-{_digest(work)}"


@dataclass(frozen=True, slots=True)
class MarkRow:
    where: str
    mark: str
    comment: str
    version: str
    """Empty in a row that was typed by hand or copied from another student's."""


@dataclass(frozen=True)
class MarksFile:
    table: Table | None = None
    rows: dict[str, dict[str, list[MarkRow]]] = field(default_factory=dict)
    """By student id (or EVERYONE), then by item. An unknown item is kept as it was typed."""
    problems: list[str] = field(default_factory=list)

    @property
    def has_versions(self) -> bool:
        return self.table is None or bool(self.table.columns("version"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def _student_tag(student_id: str) -> str:
    return f"v{_digest(student_id)}"


def _labels(column: str) -> tuple[str, ...]:
    return (column, *_OTHER_LABELS.get(column, ()))


def read_marks_file(path: Path, scheme: Scheme, students: Sequence[HandedIn]) -> MarksFile:
    if not path.exists():
        return MarksFile()
    table = read_table(
        path,
        lambda labels, _: all(set(_labels(name)) & set(labels) for name in ("id", "item", "mark")),
        "with the columns id, item and mark",
    )
    at = {name: table.column(*_labels(name)) for name in _COLUMNS}
    items = {"late": LATE_PENALTY, "penalty": LATE_PENALTY, "comment": TOTAL}
    items |= {label(item): item for item in (TOTAL, LATE_PENALTY, UNANSWERED, *scheme.points)}
    ids = IdLookup((each, each) for each in (EVERYONE, *(student.id for student in students)))
    tags = {_student_tag(student.id): student.id for student in students}

    file = MarksFile(table)
    if not file.has_versions:
        file.problems.append(
            f"{path.name} has no column named version, so marks for work that has since changed "
            "cannot be flagged. Add an empty one."
        )
    for row in table.rows:
        typed_id, item, mark, comment = (
            row.text(at[name]) for name in ("id", "item", "mark", "comment")
        )
        version = _VERSION.fullmatch(row.text(at["version"]).lower())
        owner = tags.get(version[1]) if version else None
        found = _owners(typed_id, owner, ids)
        if len(found) == 1:
            # A comment with no item is about the whole submission. A mark with none is a slip.
            item = items.get(label(item), item) if item or mark else TOTAL
            own_version = version[0] if version and owner == found[0] else ""
            by_item = file.rows.setdefault(found[0], {})
            by_item.setdefault(item, []).append(
                MarkRow(table.where(row), mark, comment, own_version)
            )
        elif mark or comment:
            file.problems.append(_no_owner(table, row, typed_id, found))
    return file


def _owners(typed_id: str, version_owner: str | None, ids: IdLookup[str]) -> list[str]:
    """The id cell decides, and the version restores what a spreadsheet did to it."""
    alike = ids.loose.find(typed_id)
    if version_owner and (version_owner in alike or (not alike and _MANGLED_ID.search(typed_id))):
        return [version_owner]
    return ids.find(typed_id)


def _no_owner(table: Table, row: Row, typed_id: str, found: list[str]) -> str:
    problem = f"could be {' or '.join(found)}" if found else "is not the id of a submission"
    return f"{table.where(row)}: {typed_id!r} {problem}, so this row was not used."


def add_missing_rows(
    path: Path, file: MarksFile, scheme: Scheme, students: Sequence[HandedIn]
) -> str | None:
    """Give every answer and every student a row. Returns why not, if it has to wait."""
    rows = list(_missing_rows(file, scheme, students))
    if not rows:
        return None
    waiting = f"{len(rows)} new rows were not added to {path.name}"
    # A spreadsheet that has the file open would save its own copy over the new rows, or make
    # its user choose between them and what they typed.
    for lock in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.with_name(lock).exists():
            return f"{waiting}, which is open ({lock} exists). Save and close it, then run again."
    try:
        if file.table is None:
            write_table(path, [_COLUMNS, *([row.get(name) for name in _COLUMNS] for row in rows)])
        else:
            append_rows(file.table, _in_order_of(file.table, rows))
    except OSError as error:
        return f"{waiting}. {error.strerror}. If it is open, save and close it, then run again."
    return None


def _missing_rows(
    file: MarksFile, scheme: Scheme, students: Sequence[HandedIn]
) -> Iterator[dict[str, Cell]]:
    if scheme.questions and UNANSWERED not in file.rows.get(EVERYONE, {}):
        hint = "(a mark of 0 in this row goes to every blank answer)"
        yield {"id": EVERYONE, "item": UNANSWERED, "answer": hint}
    # Question by question, as people mark.
    for item, points in {**scheme.questions, TOTAL: scheme.max_score}.items():
        for student in students:
            present = file.rows.get(student.id, {}).get(item, [])
            versions = {row.version for row in present if row.version}
            version = student.version(item, scheme)
            # Each answer gets a row. One total is enough to show which work came first.
            recorded = bool(versions) if item == TOTAL else version in versions
            if not present or (file.has_versions and not recorded):
                answer = student.answer(item)[:_PREVIEW_LENGTH] or "(blank)"
                yield {
                    "id": student.id,
                    "name": student.name,
                    "item": item,
                    "out of": f"{points:g}",
                    "answer": "" if item == TOTAL else answer,
                    "version": version,
                }


def _in_order_of(table: Table, rows: list[dict[str, Cell]]) -> Iterator[list[Cell]]:
    """The instructor may have moved, removed or added columns."""
    names = {table.column(*_labels(name)): name for name in _COLUMNS}
    for row in rows:
        yield [row.get(names.get(at, "")) for at in range(len(table.header))]
