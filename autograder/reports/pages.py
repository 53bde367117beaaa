"""A student's feedback page, from their stored record and their final grade."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..course.settings import Settings
from ..feedback.model import Feedback, WrittenAnswer, graded_code
from ..feedback.page import render_page
from ..files import write_atomically
from ..grading.model import Student
from ..grading.records import read_results, read_unpacked
from ..policy.grade import Grade


class PageOrder(NamedTuple):
    """All that a page is made from, and it is one student's alone."""

    path: str
    id: str
    name: str
    grade: Grade
    overrides: dict[str, float]
    results: bytes
    unpacked: bytes

    @classmethod
    def of(cls, student: Student, results: bytes, unpacked: bytes) -> "PageOrder":
        who = student.id, student.submission.name
        return cls(student.page, *who, student.grade, student.overrides, results, unpacked)


def page_writer(settings: Settings, out: Path) -> nullcontext[Callable[[PageOrder], None]]:
    """`write_page`, as a worker opens it."""
    return nullcontext(partial(write_page, settings, out))


def write_page(settings: Settings, out: Path, order: PageOrder) -> None:
    grade, unpacked = order.grade, read_unpacked(order.unpacked)
    feedback = Feedback(
        settings.title,
        grade.score,
        grade.max_score,
        read_results(order.results),
        order.id,
        order.name,
        graded_code(unpacked.work),
        questions=[
            WrittenAnswer(
                name, each.prompt, unpacked.written.get(name, ""), grade.items[name], each.points
            )
            for name, each in settings.questions.items()
        ],
        overrides=order.overrides,
        comments=grade.comments,
        penalty=grade.penalty,
        penalty_reason=grade.penalty_reason,
        notes=unpacked.notes,
        pending=bool(grade.pending),
    )
    write_atomically(out / order.path, render_page(feedback).encode(errors="replace"))
