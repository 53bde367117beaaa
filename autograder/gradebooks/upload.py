"""Writing the gradebook back, with one column filled in."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from ..errors import InputError
from ..policy.grade import Grade
from ..submissions.model import Layout
from ..tables import label, parse_number, write_table
from .matching import Matching
from .model import Gradebook, Student

_EXCUSED = ("ex", "excused", "exempt", "exempted")


@dataclass(frozen=True)
class Upload:
    path: Path
    filled: list[Student] = field(default_factory=list)
    held_back: dict[Student, str] = field(default_factory=dict)
    """Students whose grade is not final, and what it waits for."""
    left_alone: dict[Student, str] = field(default_factory=dict)
    """Graded students whose cell must not change, and why."""
    changed: dict[Student, str] = field(default_factory=dict)
    """Students who had another grade in the export, such as `6.00 to 7.50`."""
    notes: list[str] = field(default_factory=list)


def write_upload(
    gradebook: Gradebook, matching: Matching, grades: Mapping[str, Grade], folder: Path
) -> Upload:
    """Write `folder/<the export's name>` from the final grades, given by submission id.

    Only students who get a grade have a row, because an empty cell would erase an existing grade
    and an old one would undo a newer.
    """
    table, sheet, column = gradebook.table, gradebook.sheet, gradebook.column
    upload = Upload(folder / table.path.name)
    if upload.path.resolve() == table.path.resolve():
        raise InputError(f"{table.path} would be overwritten. Keep the export outside {folder}.")
    if gradebook.points is None:
        upload.notes.append(
            f"The export gives no points for {column.title!r}: scores are unscaled."
        )

    grade_of = {each: grades.get(key) for key, group in matching.students.items() for each in group}
    decimal_mark = _decimal_mark(gradebook)
    rows = [table.header, *(row.cells for row in sheet.top_rows)]
    for student in filter(grade_of.__contains__, sheet.students):
        grade, old = grade_of[student], student.row.text(column.index)
        if reason := _protection(student, old):
            upload.left_alone[student] = reason
        elif grade is None or grade.pending:
            upload.held_back[student] = ", ".join(grade.pending) if grade else "a result"
        else:
            cells = list(student.row.cells)
            cells[column.index] = new = _scaled(grade, gradebook.points).replace(".", decimal_mark)
            rows.append(cells)
            upload.filled.append(student)
            if _differs(old, new):
                upload.changed[student] = f"{old} to {new}"

    style = table.style
    if gradebook.system is Layout.BLACKBOARD and style.separator != "\t":
        # Blackboard wants every field of a .csv quoted, and a spreadsheet will have undone that.
        style = replace(style, quote_all=True)
    kept = [*sheet.before, column.index, *sheet.after]
    write_table(upload.path, ([cells[at] for at in kept] for cells in rows), style)
    return upload


def _protection(student: Student, cell: str) -> str:
    if label(cell) in _EXCUSED:
        return "excused"
    if label(cell) == "n/a":
        return "not assigned, or still anonymous"
    return "the grade is locked" if student.locked else ""


def _scaled(grade: Grade, points: float | None) -> str:
    if points is None or not grade.max_score:
        return f"{grade.score:.2f}"
    score = round(grade.score * points / grade.max_score, 2)
    # Moodle skips a grade that rounding has lifted above the maximum.
    return f"{score:.2f}" if score <= points else str(points)


def _decimal_mark(gradebook: Gradebook) -> str:
    """The mark in this column's points or else in the first fractional grade of the export."""
    sheet = gradebook.sheet
    grades = (each.row.text(column.index) for each in sheet.students for column in sheet.columns)
    for text in chain([gradebook.column.points], grades):
        if found := re.fullmatch(r"[\d.,]*\d([.,])\d+", text):
            return found[1]
    return "."


def _differs(old: str, new: str) -> bool:
    """Words such as `Needs Grading` are no grade."""
    with suppress(ValueError):
        return parse_number(old) != parse_number(new)
    return False
