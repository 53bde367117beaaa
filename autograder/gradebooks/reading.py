"""Recognising a gradebook export, and choosing the column that grades will go into."""

import re
from pathlib import Path

from ..errors import InputError
from ..tables import Table, label, parse_number, read_table
from .blackboard import BLACKBOARD
from .brightspace import BRIGHTSPACE
from .canvas import CANVAS
from .model import Column, Gradebook, System
from .moodle import MOODLE

_SYSTEMS = (BRIGHTSPACE, BLACKBOARD, CANVAS, MOODLE)
_EXPECTED = (
    "of a Canvas gradebook (Student, ID), a Moodle offline grading worksheet (Identifier, Grade), "
    "a Blackboard download (Username, Last Access) or a Brightspace export (OrgDefinedId or "
    "Username, End-of-Line Indicator)"
)


def read_gradebook(path: Path, column: str | None = None) -> Gradebook:
    """Read an export from Canvas, Moodle, Blackboard or Brightspace. Raises InputError.

    `column` is the text of --column: a heading, a title, an id, or words that only one title has.
    It is needed when the export has several assignments, so never for Moodle.
    """
    recognised: list[System] = []

    def is_header(labels: list[str], below: list[str]) -> bool:
        systems = [system for system in _SYSTEMS if system.is_header(labels, below)]
        recognised.extend(systems)
        return bool(systems)

    table = read_table(path, is_header, _EXPECTED)
    system = recognised[0]
    sheet = system.read(table)
    if not sheet.students:
        raise InputError(f"{path} is a {system.layout} gradebook, but has no students with an id.")
    if not sheet.columns:
        raise InputError(
            f"{path} has no column that takes points. Create the assignment in {system.layout} "
            "first, then export the gradebook again."
        )
    chosen = _choose(table, sheet.columns, None if system is MOODLE else column)
    return Gradebook(system.layout, table, sheet, chosen, _points(path, chosen))


def _choose(table: Table, columns: list[Column], wanted: str | None) -> Column:
    found = columns
    problem = "has several assignments"
    if wanted:
        text = label(wanted)
        # Whole words only: "Lab 1" must not choose "Lab 10" or "Lab 1.2".
        words = re.compile(rf"(?<!\w)(?<!\d\.){re.escape(text)}(?!\w|\.\d)")
        found = (
            [each for each in columns if text == label(table.header[each.index])]
            or [each for each in columns if text in (label(each.title), each.id)]
            or [each for each in columns if words.search(label(table.header[each.index]))]
        )
        problem = f"has {'several columns' if found else 'no column'} like {wanted!r}"
    if len(found) == 1:
        return found[0]
    candidates = "".join(f"\n  {table.header[each.index]}" for each in found or columns)
    raise InputError(f"{table.path} {problem}. Choose one with --column:{candidates}")


def _points(path: Path, column: Column) -> float | None:
    if not column.points:
        return None
    problem = f"{path}: grades cannot be scaled to the points of {column.title!r}"
    try:
        points = parse_number(column.points)
    except ValueError as error:
        raise InputError(f"{problem}: {error}.") from None
    if points <= 0:
        raise InputError(f"{problem}, which are {points:g}. Give it points, and export again.")
    return points
