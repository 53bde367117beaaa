"""Our grader in place of `nbgrader autograde`: from `submitted/` and back to the gradebook."""

import filecmp
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path

from nbgrader.utils import parse_utc

from ...course.imports import PACKAGE
from ...errors import GraderFault, InputError
from ...grading.model import Options, Summary
from ...grading.pipeline import grade_class
from ...grading.store import STATE_FOLDER
from ...home.names import EXPERIMENTS_FILE
from ...policy.late import LatePolicy
from ...policy.marks import Marks, StudentMarks
from ...policy.marks_file import LATE_PENALTY, UNANSWERED, HandedIn, Scheme
from ...submissions import Download, Layout, Submission
from ...submissions.layouts.nbgrader import read_submission
from ...submissions.remarks import printable
from ...submissions.tree import DiskEntry
from ...tables import write_table
from .book import Book, Rows, open_book
from .classroom import Classroom
from .write_back import WriteBack, is_small_file


def grade_classroom(classroom: Classroom, options: Options) -> Summary:
    """nbgrader's due date, extensions and marks are added to `options`."""
    with open_book(classroom) as book:
        download = _download(classroom, book)
        policy = options.late or classroom.assignment.settings.late
        if book.due:
            policy = policy.overridden(due=f"{book.due:%Y-%m-%dT%H:%M:%S}+00:00")
        marks = _FormgraderMarks(book, with_penalties=not policy.penalty_per_day)
        options = replace(
            options,
            download=download,
            late=policy,
            extensions=_extensions_file(classroom, book, policy),
            marks=marks,
            keep_earlier=False,
        )
        times = {each.id: _timestamp(classroom, each.id) for each in download.submissions}
        back = WriteBack(classroom, book, times, own_penalties=bool(policy.penalty_per_day))
        try:
            first = grade_class(options)
            back.write(first)
            if not marks.have_changed():
                return first
            # Extra credit and a plugin's penalty depend on the scores. No code is run again.
            second = grade_class(options)
            back.write(second)
        except OSError as error:
            raise GraderFault(f"{error}. The results so far are kept: run again.") from error
        return replace(second, run=first.run + second.run, moves=first.moves + second.moves)


def _download(classroom: Classroom, book: Book) -> Download:
    known, submissions, notes = book.students(), [], list[str]()
    may_add = classroom.config.Autograde.get("create_student", True)
    for student_id in classroom.students():
        folder, student = classroom.folder("submitted", student_id), known.get(student_id)
        if not student_id.isprintable():
            notes.append(f"{printable(student_id)} cannot be an id, and was not graded.")
        elif student is None and not may_add:
            notes.append(f"{student_id} is not a student in the gradebook, and was not graded.")
        else:
            entry = DiskEntry(folder.name, "folder", str(folder), frozenset())
            submission = _own_work(read_submission(student_id, entry, notes), classroom)
            if student is not None:
                name = " ".join(filter(None, (student.first_name, student.last_name)))
                submission = replace(submission, name=name, email=student.email or "")
            submissions.append(submission)
    if not submissions:
        where = classroom.folder("submitted", "*")
        raise InputError(" ".join([f"There is nothing to grade in {where}.", *notes]))
    return Download(Layout.NBGRADER, submissions, notes)


def _own_work(submission: Submission, classroom: Classroom) -> Submission:
    """`nbgrader submit` sends the handout back, and everyone would read that it was not used."""
    folders = classroom.folder("source"), classroom.folder("submitted", submission.id)
    unchanged, _, _ = filecmp.cmpfiles(*folders, [EXPERIMENTS_FILE], shallow=False)
    released = {PACKAGE, "figures", *unchanged}
    own = tuple((name, entry) for name, entry in submission.contents if name not in released)
    return replace(submission, contents=own)


def _timestamp(classroom: Classroom, student_id: str) -> datetime | None:
    """As nbgrader reads it, even wrongly: formgrader lists only those whose two times agree."""
    path = classroom.folder("submitted", student_id) / "timestamp.txt"
    try:
        return parse_utc(path.read_text().strip()) if is_small_file(path) else None
    except (ValueError, ArithmeticError):  # The run's notes say so.
        return None


def _extensions_file(classroom: Classroom, book: Book, policy: LatePolicy) -> Path | None:
    due = policy.deadline()
    if due is None:
        return None
    due = due.astimezone(timezone.utc) if due.tzinfo else due
    extended = [
        [student_id, (due + rows.submission.extension).isoformat(timespec="seconds")]
        for student_id, rows in book.rows().items()
        if rows.submission.extension
    ]
    if not extended:
        return None
    path = classroom.out / STATE_FOLDER / "extensions.csv"
    write_table(path, [["id", "due"], *extended])
    return path


class _FormgraderMarks:
    """The pipeline's source of marks. It counts what nbgrader counts, so the totals agree."""

    def __init__(self, book: Book, with_penalties: bool) -> None:
        self._book, self._with_penalties = book, with_penalties
        self._ids: list[str] = []
        self._given: Mapping[str, StudentMarks] = {}

    def __call__(self, scheme: Scheme, students: Sequence[HandedIn]) -> Marks:
        self._ids = [student.id for student in students]
        self._given = given = self._read()
        return Marks(given, [])

    def have_changed(self) -> bool:
        return self._read() != self._given

    def _read(self) -> dict[str, StudentMarks]:
        everyone = self._book.rows()
        return {key: self._marks(everyone.get(key)) for key in self._ids}

    def _marks(self, rows: Rows | None) -> StudentMarks:
        marks = StudentMarks({UNANSWERED: 0.0})
        if rows is None:
            return marks
        for item, grade in sorted(rows.grades.items()):
            if grade.manual_score is not None or (
                grade.extra_credit and grade.auto_score is not None
            ):
                marks.points[item] = grade.score
            if grade.manual_score is not None and grade.needs_manual_grade:
                marks.flags.append(f"The mark for {item} counts, but needs another look.")
        for item, comment in rows.comments.items():
            if comment.manual_comment:
                marks.comments[item] = comment.manual_comment
        if self._with_penalties and rows.notebook.late_submission_penalty:
            marks.points[LATE_PENALTY] = rows.notebook.late_submission_penalty
        return marks
