"""Blackboard's Grade Center download: a .csv, or UTF-16 text that is named .xls."""

import re

from ..submissions.model import Layout
from ..tables import Table, label
from .model import Column, Sheet, Student, System, full_name

_IDENTITY = ("last name", "first name", "username", "student id", "last access", "availability")
# Without the number after the bar, an upload would make a new column that is worth nothing.
_ITEM = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<bracket>[^\[\]]*)\])?\s*\|\s*(?P<id>\d+)", re.DOTALL)
_POINTS = re.compile(r"\d(?:[\d.,]*\d)?")
_CALCULATED = ("total", "weighted total", "overall grade")
# In a column that is shown in one of these ways, a number would not mean points.
_NOT_POINTS = re.compile(r"\b(percentage|letter|text|complete/incomplete)$", re.I)


def _is_header(labels: list[str], below: list[str]) -> bool:
    return "username" in labels and (
        "last access" in labels or any(_ITEM.fullmatch(text) for text in labels)
    )


def _read(table: Table) -> Sheet:
    username, keys = table.column("username"), table.columns("username", "student id")
    columns = []
    for at, heading in enumerate(table.header):
        item = _ITEM.fullmatch(heading)
        if item and label(item["title"]) not in _CALCULATED:
            columns.append(Column(at, item["title"], item["id"], _points(item["bracket"] or "")))
    students = [
        Student(row, row.text(username), full_name(table, row), keys=tuple(map(row.text, keys)))
        for row in table.rows
        if row.text(username)
    ]
    return Sheet(students, columns, before=table.columns(*_IDENTITY))


def _points(bracket: str) -> str:
    number = _POINTS.search(bracket)
    return number[0] if number and not _NOT_POINTS.search(bracket) else bracket


BLACKBOARD = System(Layout.BLACKBOARD, _is_header, _read)
