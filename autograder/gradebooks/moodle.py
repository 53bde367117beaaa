"""Moodle's offline grading worksheet, which covers one assignment."""

import re
from datetime import datetime

from ..errors import InputError
from ..policy.dates import day_comes_first, parse_moment
from ..submissions.model import Layout
from ..tables import Row, Table, label
from .model import Column, Sheet, Student, System

_PARTICIPANT = re.compile(r"[^\d,;\t]+?(\d+)")


def _is_header(labels: list[str], below: list[str]) -> bool:
    if "identifier" in labels and "grade" in labels:
        return True
    # In any language, two headings read like "Last modified (...)" and "Participant 5521" follows.
    stems = [text.partition("(")[0] for text in labels if re.fullmatch(r"\D+\(\D+\)", text)]
    return len(stems) > len(set(stems)) and bool(below and _PARTICIPANT.fullmatch(below[0]))


def _read(table: Table) -> Sheet:
    identifier = table.column("identifier") or 0
    ids = ((row, _PARTICIPANT.fullmatch(row.text(identifier))) for row in table.rows)
    participants = [(row, found[1]) for row, found in ids if found]
    if table.columns("identifier") and table.columns("grade"):
        return _read_english(table, participants)
    return _read_translated(table, participants)


def _read_english(table: Table, participants: list[tuple[Row, str]]) -> Sheet:
    if table.columns("scale"):
        raise InputError(f"{table.path} is graded on a scale. Set its grade type to Point.")
    if not table.columns("last modified (grade)"):
        raise InputError(
            f"{table.path} lacks the column 'Last modified (grade)', which Moodle's import needs. "
            "Download the worksheet again."
        )
    name, email, status, changeable, modified = (
        table.column(heading)
        for heading in (
            "full name",
            "email address",
            "status",
            "grade can be changed",
            "last modified (submission)",
        )
    )
    keys, groups = table.columns("username", "id number"), table.columns("group")
    times, notes = _read_times({row.text(modified) for row, _ in participants} - {"", "-"})
    students = []
    for row, participant in participants:
        state = label(row.text(status))
        students.append(
            Student(
                row,
                participant,
                row.text(name),
                row.text(email),
                keys=tuple(map(row.text, keys)),
                groups=tuple(filter(None, map(row.text, groups))),
                submitted_at=times.get(row.text(modified)),
                marked_late=bool(re.search(r"\blate\b", state)) if state else None,
                locked=label(row.text(changeable)) == "no",
                remark=_remark(state),
            )
        )
    # An empty comment would erase one that was written since the download.
    left_out = table.columns("feedback comments")
    grade = table.columns("grade")[0]
    return _sheet(table, students, grade, table.column("maximum grade"), left_out, notes)


def _read_times(texts: set[str]) -> tuple[dict[str, datetime], list[str]]:
    times, errors, day_first = {}, [], day_comes_first(texts)
    for text in sorted(texts):
        try:
            times[text] = parse_moment(text, day_first=day_first)
        except InputError as error:
            errors.append(f"Not every time of submission in the worksheet can be read: {error}")
    return times, errors[:1]


def _remark(state: str) -> str:
    if "draft" in state:
        return "Moodle has this as a draft that was never submitted. It was graded all the same."
    if "extension" in state:
        return "Moodle shows an extension. It counts only if the extensions file has it too."
    return ""


def _read_translated(table: Table, participants: list[tuple[Row, str]]) -> Sheet:
    """Go by position: the grade is followed by its maximum, which is the same in every row."""
    maxima = [
        at
        for at in range(2, len(table.header))
        if len(cells := {row.text(at) for row, _ in participants}) == 1
        and re.fullmatch(r"\d[\d.,]*", cells.pop())
    ]
    if not maxima:
        raise InputError(
            f"{table.path} looks like a Moodle worksheet, but has no column of maximum grades. "
            "Switch Moodle to English, download it again, and upload in English too."
        )
    grade = maxima[-1] - 1
    students = []
    for row, participant in participants:
        # Which of these is the login, and which the group, only the translated heading says.
        details = tuple(filter(None, map(row.text, range(2, grade))))
        email = next((text for text in details if "@" in text), "")
        students.append(Student(row, participant, row.text(1), email, details, groups=details))
    note = (
        f"The worksheet is not in English. {table.header[grade]!r} was taken for the grade; "
        "times of submission, drafts and locked grades were not read."
    )
    return _sheet(table, students, grade, grade + 1, [], [note])


def _sheet(
    table: Table,
    students: list[Student],
    grade: int,
    maximum: int | None,
    left_out: list[int],
    notes: list[str],
) -> Sheet:
    maxima = {label(student.row.text(maximum)) for student in students} - {""}
    if len(maxima) > 1:
        raise InputError(f"{table.path} has several maximum grades: {', '.join(sorted(maxima))}.")
    kept = [at for at, heading in enumerate(table.header) if heading and at not in left_out]
    return Sheet(
        students,
        [Column(grade, table.header[grade], points="".join(maxima))],
        before=[at for at in kept if at < grade],
        after=[at for at in kept if at > grade],
        notes=notes,
    )


MOODLE = System(Layout.MOODLE, _is_header, _read)
