"""What staff should look at, most urgent first. The terminal and the class report both show it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..grading.model import Student, Summary
from ..policy.marks_file import TOTAL

STOPPED = {"crashed": "crashed", "timeout": "ran out of time", "out_of_memory": "ran out of memory"}


class Entry(NamedTuple):
    who: str
    text: str = ""
    page: str = ""


class Concern(NamedTuple):
    title: str
    entries: list[Entry]
    urgent: bool = False
    """Somebody gets no grade, or a wrong one, until it is dealt with."""
    whole: bool = False
    """Even the terminal lists every entry."""


def concerns(summary: Summary) -> list[Concern]:
    students = summary.students
    by_id = {student.id: student for student in students}
    found = [
        Concern(
            "Not graded, through a fault of the grader: run again",
            [_about(by_id[key], reason) for key, reason in summary.faults.items()],
            urgent=True,
        ),
        Concern(
            "Submissions with no student in the gradebook",
            [_about(by_id[key], why) for key, why in summary.unmatched.items()],
            urgent=True,
        ),
        Concern(
            "Held back from the upload" if summary.upload else "Waiting for marks",
            [
                _about(each, _awaited(each))
                for each in students
                if each.outline and each.grade.pending
            ],
            urgent=True,
        ),
        Concern("To check", [_about(s, " ".join(s.flags)) for s in students if s.flags]),
        Concern("No submission", [Entry(str(row)) for row in summary.absent]),
        Concern("Code that did not run to its end", list(_stopped(students))),
        Concern("No points for code", list(_empty_handed(students))),
        Concern("Late", [_about(s, s.grade.penalty_reason) for s in students if s.grade.penalty]),
        Concern(
            "Kept from earlier runs (--forget-earlier drops them)",
            [_about(by_id[key]) for key in summary.earlier],
        ),
    ]
    if upload := summary.upload:
        found += [
            Concern(title, [Entry(str(row), text) for row, text in rows.items()])
            for title, rows in (
                ("Grades in the gradebook that the upload replaces", upload.changed),
                ("Left as they are in the gradebook", upload.left_alone),
            )
        ]
    moves = [
        _about(
            move.student,
            f"{move.old_score:g} to {move.student.grade.score:g}: {'; '.join(move.reasons)}",
        )
        for move in summary.moves
    ]
    found.append(Concern("Scores that moved", moves, whole=True))
    return [concern for concern in found if concern.entries]


def notes(summary: Summary) -> list[str]:
    return [*(summary.upload.notes if summary.upload else ()), *summary.notes]


def _about(student: Student, text: str = "") -> Entry:
    return Entry(student.label, text, student.page if student.outline else "")


def _awaited(student: Student) -> str:
    if student.outline and student.outline.refused and TOTAL in student.grade.pending:
        return "no code could be read. Get new files, or give a total in the marks file"
    return f"needs a mark for {', '.join(student.grade.pending)}"


def _stopped(students: list[Student]) -> Iterator[Entry]:
    for student in students:
        verdicts = student.outline.exercises.items() if student.outline else ()
        if stops := [f"{name} {STOPPED[v.status]}" for name, v in verdicts if v.status in STOPPED]:
            yield _about(student, ", ".join(stops))


def _empty_handed(students: list[Student]) -> Iterator[Entry]:
    for student in students:
        outline = student.outline
        if outline and not outline.refused and not any(v.score for v in outline.exercises.values()):
            statuses = dict.fromkeys(verdict.status for verdict in outline.exercises.values())
            yield _about(student, ", ".join(statuses).replace("_", " "))
