"""Canvas's gradebook export."""

import re

from ..submissions.model import Layout
from ..tables import Row, Table, label
from .model import Column, Sheet, Student, System, full_name

_KEYS = ("sis user id", "sis login id", "integration id")
# Canvas's import finds these by position, so they go back in this order.
_IDENTITY = ("student", "lastname", "firstname", "id", *_KEYS, "root account", "section")
_ASSIGNMENT = re.compile(r"(.*\S)\s*\((\d+)\)", re.DOTALL)


def _is_header(labels: list[str], below: list[str]) -> bool:
    return "id" in labels and ("student" in labels or "lastname" in labels)


def _read(table: Table) -> Sheet:
    id_column, name_column = table.column("id"), table.column("student", "lastname")
    top_rows = [row for row in table.rows if not row.text(id_column) and _is_top_row(row)]
    points = next((row for row in top_rows if "points possible" in map(label, row.cells)), None)
    sis_id, login, email = (table.column(name) for name in (*_KEYS[:2], "email"))
    keys = table.columns(*_KEYS)
    students = [
        Student(
            row,
            id=row.text(id_column),
            name=full_name(table, row) or row.text(name_column),
            email=row.text(email),
            keys=tuple(map(row.text, keys)),
        )
        for row in table.rows
        if row.text(id_column)
    ]
    return Sheet(
        students=[each for each in students if not _is_test_student(each, sis_id, login)],
        columns=[
            Column(at, found[1], found[2], points.text(at) if points else "")
            for at, heading in enumerate(table.header)
            if (found := _ASSIGNMENT.fullmatch(heading))
        ],
        before=table.columns(*_IDENTITY),
        top_rows=top_rows,
    )


def _is_top_row(row: Row) -> bool:
    return any(
        label(cell).startswith(("points possible", "manual posting", "muted")) for cell in row.cells
    )


def _is_test_student(student: Student, sis_id: int | None, login: int | None) -> bool:
    return (
        student.name in ("Student, Test", "Test Student")
        and not student.row.text(sis_id)
        and bool(re.fullmatch("[0-9a-f]*", student.row.text(login)))
    )


CANVAS = System(Layout.CANVAS, _is_header, _read)
