"""D2L Brightspace's grade export."""

import re

from ..errors import InputError
from ..submissions.model import Layout
from ..tables import Table
from .model import Column, Sheet, Student, System, full_name

_KEYS = ("orgdefinedid", "org defined id", "username")
_LAST = "end-of-line indicator"
_ITEM = re.compile(r"(.*\S)\s+Points Grade\s*(<.*>)?", re.I | re.DOTALL)
_POINTS = re.compile(r"MaxPoints:\s*([^\s>]+)", re.I)


def _is_header(labels: list[str], below: list[str]) -> bool:
    return any(key in labels for key in _KEYS) and (
        _LAST in labels or any(_ITEM.fullmatch(text) for text in labels)
    )


def _read(table: Table) -> Sheet:
    key_columns, email, last = table.columns(*_KEYS), table.column("email"), table.columns(_LAST)
    if not last:
        raise InputError(
            f"{table.path} lacks the End-of-Line Indicator column, which Brightspace's import "
            "needs. Export the grades again."
        )
    students = []
    for row in table.rows:
        keys = tuple(filter(None, (row.text(at).removeprefix("#") for at in key_columns)))
        if keys and row.text(last[0]):
            students.append(Student(row, keys[0], full_name(table, row), row.text(email), keys))
    columns = []
    for at, heading in enumerate(table.header):
        if item := _ITEM.fullmatch(heading):
            points = _POINTS.search(item[2] or "")
            columns.append(Column(at, item[1], points=points[1] if points else ""))
    # The import takes neither names nor email.
    return Sheet(students, columns, before=key_columns, after=last)


BRIGHTSPACE = System(Layout.BRIGHTSPACE, _is_header, _read)
