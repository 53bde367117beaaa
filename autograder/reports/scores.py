"""results.json and grades.csv."""

import io
from collections.abc import Callable
from pathlib import Path

from ..grading.model import Student, Summary
from ..grading.records import to_json
from ..tables import Cell, Style, write_table

FORMAT = 1


def results_json(summary: Summary, exercises: Callable[[str], bytes]) -> bytes:
    """A line for each student. `exercises` gives a student's, already encoded."""
    ungraded = [{"id": key, "reason": reason} for key, reason in summary.faults.items()]
    head = {"format": FORMAT, "assignment": summary.assignment.name, "ungraded": ungraded}
    document = io.BytesIO()
    document.write(to_json(head)[:-1] + b',"students":[')
    separator = b"\n"
    for student in summary.students:
        if student.outline:
            fields = to_json(_fields(student, student.outline.written))[:-1]
            document.write(b'%s%s,"exercises":%s}' % (separator, fields, exercises(student.id)))
            separator = b",\n"
    document.write(b"\n]}\n")
    return document.getvalue()


def _fields(student: Student, written: dict[str, str]) -> dict[str, object]:
    grade, submission = student.grade, student.submission
    return {
        "id": student.id,
        "name": submission.name,
        "score": grade.score,
        "max_score": grade.max_score,
        "items": grade.items,
        "pending": grade.pending,
        "submitted_at": submission.submitted_at and submission.submitted_at.isoformat(),
        "days_late": student.lateness.days,
        "late_penalty": grade.penalty,
        "written": written,
        "comments": grade.comments,
        "flags": student.flags,
        "feedback": student.page,
    }


def write_grades(path: Path, summary: Summary) -> None:
    settings = summary.assignment.settings
    header: list[Cell] = [
        "id",
        "name",
        *settings.exercises,
        *settings.questions,
        "late_penalty",
        "score",
    ]
    header += ["max_score", "days_late", "pending", "mistakes", "flags", "feedback"]
    rows = [header, *map(_row, summary.students)]
    # Excel needs a byte order mark to read accents, but it trips scripts, so ASCII goes without.
    plain = all(cell.isascii() for row in rows for cell in row if isinstance(cell, str))
    write_table(path, rows, Style(bom=not plain))


def _row(student: Student) -> list[Cell]:
    grade, outline = student.grade, student.outline
    return [
        student.id,
        student.submission.name,
        *grade.items.values(),
        grade.penalty,
        grade.score if outline else None,
        grade.max_score,
        student.lateness.days,
        " ".join(grade.pending),
        " ".join(outline.mistakes if outline else ()),
        " ".join(student.flags),
        student.page if outline else "",
    ]
