"""Put results where `nbgrader autograde` would. Only `auto_` fields are set, never staff's own."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from nbgrader.preprocessors import AssignLatePenalties

from ...files import write_atomically
from ...grading.model import Student, Summary
from ...grading.records import read_unpacked
from ...grading.store import Store, open_store
from ...submissions.layouts.nbgrader import BOOKKEEPING
from ...submissions.limits import KB
from ...submissions.notebook import read_cells
from .book import Book, Rows
from .cells import notebook_json
from .classroom import Classroom
from .graded import comment, graded_cells
from .notebook import notebook_file


class WriteBack:
    def __init__(
        self,
        classroom: Classroom,
        book: Book,
        times: Mapping[str, datetime | None],
        own_penalties: bool,
    ) -> None:
        """Without `own_penalties`, the course's late plugin sets them."""
        self._classroom, self._book = classroom, book
        self._times, self._own_penalties = times, own_penalties
        self._settings = classroom.assignment.settings

    def write(self, summary: Summary) -> None:
        """A student with no result is left alone, so formgrader lists them as not autograded."""
        book, pages = self._book, {}
        everyone, known = book.rows(), book.students()
        with open_store(summary.out, summary.assignment.name) as store:
            for student in (each for each in summary.students if each.outline):
                if student.id not in known:
                    book.add_student(student.id)
                rows = everyone.get(student.id) or book.add_rows(student.id)
                if page := self._fill(rows, student, store):
                    pages[student.id] = page
            # First, or a run that died in between would forget which marks need another look.
            book.commit()
            for student_id, page in pages.items():
                self._write_folder(student_id, page)

    def _fill(self, rows: Rows, student: Student, store: Store) -> dict[str, bytes]:
        """Returns the files under `autograded/` that must change."""
        results = store.results(student.id)
        unpacked = read_unpacked(store.part(student.id, "unpacked"))
        cells = list(graded_cells(self._settings, unpacked, results, student.grade.penalty_reason))
        name = notebook_file(self._classroom.assignment)
        files = {name: notebook_json(cells).encode(), **self._bookkeeping(student.id)}
        folder = self._classroom.folder("autograded", student.id)
        before = {each: _read(folder / each) for each in files}
        old, new = _answers_in(before[name]), _answers_in(files[name])
        resubmitted = rows.submission.timestamp != self._times[student.id]
        rows.submission.timestamp = self._times[student.id]

        def score(item: str, points: float | None, doubtful: bool) -> None:
            grade = rows.grades[item]
            grade.auto_score = points
            if grade.manual_score is None:
                grade.needs_manual_grade = points is None or doubtful
            elif old[item] != new[item] if item in old else resubmitted:
                grade.needs_manual_grade = True

        for result in results:
            score(result.name, result.score, doubtful=unpacked.refusal is not None)
            rows.comments[result.name].auto_comment = comment(result)
        for question in self._settings.questions:
            blank = question not in unpacked.written
            # A flag may say that the answer is in a file that was not read.
            score(question, 0.0 if blank else None, doubtful=bool(unpacked.flags))
            rows.comments[question].auto_comment = "No answer was found." if blank else None
        rows.notebook.late_submission_penalty = self._penalty(rows, student) or None
        return {each: content for each, content in files.items() if content != before[each]}

    def _penalty(self, rows: Rows, student: Student) -> float:
        if self._own_penalties:
            return student.grade.penalty
        due, submitted = self._book.due, rows.submission.timestamp
        if not (due and submitted):
            return 0.0
        late = submitted - due - (rows.submission.extension or timedelta())
        if late <= timedelta():
            return 0.0
        earned = sum(points or 0.0 for points in student.grade.items.values())
        penalty = self._plugin.late_submission_penalty(student.id, earned, late.total_seconds())
        return min(max(float(penalty or 0), 0.0), earned)

    @cached_property
    def _plugin(self) -> Any:
        assigner = AssignLatePenalties(config=self._classroom.config)
        assigner.init_plugin()
        return assigner.plugin_inst

    def _bookkeeping(self, student_id: str) -> dict[str, bytes]:
        """`release_feedback` needs these, and `nbgrader autograde` skips whoever has them."""
        paths = [self._classroom.folder("submitted", student_id) / name for name in BOOKKEEPING]
        return {path.name: path.read_bytes() for path in paths if is_small_file(path)}

    def _write_folder(self, student_id: str, files: dict[str, bytes]) -> None:
        folder = self._classroom.folder("autograded", student_id)
        shared = self._classroom.directory.groupshared
        for name, content in files.items():
            write_atomically(folder / name, content)
            (folder / name).chmod(0o664 if shared else 0o444)
        for each in folder.joinpath("_").parents if shared else ():
            if self._classroom.root in each.parents:
                with suppress(PermissionError):  # A colleague's, and so shared already.
                    each.chmod(each.stat().st_mode | 0o2770)


def is_small_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and path.stat().st_size <= KB


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _answers_in(notebook: bytes) -> dict[str, str]:
    """Empty unless we wrote it: `nbgrader autograde` leaves the student's own cells there."""
    if not notebook.startswith(b'{"cells"'):
        return {}
    return {cell.grade_id: cell.text for cell in read_cells(notebook)}
