"""One assignment's rows in nbgrader's gradebook.

nbgrader's own look-ups cost a query each and its updates a commit each, so the rows of the whole
class are loaded at once through its models, and committed together.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbgrader import api
from sqlalchemy.exc import SQLAlchemyError

from ...errors import GraderFault, InputError
from .cells import check_id
from .classroom import Classroom


@dataclass
class Rows:
    """One student's. Grades and comments are by exercise or question."""

    submission: Any
    notebook: Any
    grades: dict[str, Any] = field(default_factory=dict)
    comments: dict[str, Any] = field(default_factory=dict)


class Book:
    def __init__(self, gradebook: Any, classroom: Classroom) -> None:
        self._db = gradebook.db
        name, settings = classroom.assignment.name, classroom.assignment.settings
        try:
            notebook = gradebook.find_notebook(name, name)
        except api.MissingEntry:
            raise _not_generated(name) from None
        graded = {check_id(key): (key, points) for key, points in settings.exercises.items()}
        graded |= {key: (key, each.points) for key, each in settings.questions.items()}
        _require_same_cells(notebook, graded)
        self.due = notebook.assignment.duedate
        self._notebook_id, self._assignment_id = notebook.id, notebook.assignment_id
        self._grade_items = {cell.id: graded[cell.name][0] for cell in notebook.grade_cells}
        self._comment_items = {cell.id: cell.name for cell in notebook.solution_cells}

    def students(self) -> dict[str, Any]:
        return {student.id: student for student in self._db.query(api.Student)}

    def rows(self) -> dict[str, Rows]:
        """As they are now, by student id."""
        self._db.rollback()
        submitted, notebooks = api.SubmittedAssignment, api.SubmittedNotebook
        ours = notebooks.notebook_id == self._notebook_id
        pairs = self._db.query(submitted, notebooks).join(submitted.notebooks).filter(ours)
        found = {notebook.id: Rows(submission, notebook) for submission, notebook in pairs}
        for grade in self._db.query(api.Grade).join(notebooks).filter(ours):
            found[grade.notebook_id].grades[self._grade_items[grade.cell_id]] = grade
        for comment in self._db.query(api.Comment).join(notebooks).filter(ours):
            found[comment.notebook_id].comments[self._comment_items[comment.cell_id]] = comment
        return {rows.submission.student_id: rows for rows in found.values()}

    def add_student(self, student_id: str) -> None:
        self._db.add(api.Student(id=student_id))

    def add_rows(self, student_id: str) -> Rows:
        """What `Gradebook.add_submission` makes."""
        submission = api.SubmittedAssignment(
            id=api.new_uuid(), assignment_id=self._assignment_id, student_id=student_id
        )
        notebook = api.SubmittedNotebook(
            id=api.new_uuid(), notebook_id=self._notebook_id, assignment_id=submission.id
        )
        rows = Rows(submission, notebook)
        for cell_id, item in self._grade_items.items():
            rows.grades[item] = api.Grade(cell_id=cell_id, notebook_id=notebook.id)
        for cell_id, item in self._comment_items.items():
            rows.comments[item] = api.Comment(cell_id=cell_id, notebook_id=notebook.id)
        self._db.add_all([submission, notebook, *rows.grades.values(), *rows.comments.values()])
        return rows

    def commit(self) -> None:
        self._db.commit()


@contextmanager
def open_book(classroom: Classroom) -> Iterator[Book]:
    url = classroom.directory.db_url
    if url.startswith("sqlite:///") and not Path(url.removeprefix("sqlite:///")).exists():
        raise _not_generated(classroom.assignment.name)
    try:
        with api.Gradebook(url, classroom.directory.course_id) as gradebook:
            yield Book(gradebook, classroom)
    except SQLAlchemyError as error:
        cause = getattr(error, "orig", error)
        raise GraderFault(f"nbgrader's gradebook could not be used: {cause}.") from error


def _not_generated(name: str) -> InputError:
    return InputError(
        f"nbgrader's gradebook has no notebook {name} in an assignment {name}. First run "
        f"`autograder nbgrader install {name}` and `nbgrader generate_assignment {name}`."
    )


def _require_same_cells(notebook: Any, graded: dict[str, tuple[str, float]]) -> None:
    """Otherwise nbgrader's total would be out of other points than ours."""
    name = notebook.name
    if others := [each.name for each in notebook.assignment.notebooks if each is not notebook]:
        raise InputError(
            f"The nbgrader assignment {name} also has the notebook {others[0]}, which this grader "
            "cannot grade. Give that notebook an assignment of its own."
        )
    theirs = {(cell.name, cell.max_score) for cell in (*notebook.grade_cells, *notebook.task_cells)}
    odd = {key for key, _ in theirs ^ {(key, points) for key, (_, points) in graded.items()}}
    odd |= {item for item, _ in graded.values()} - {cell.name for cell in notebook.solution_cells}
    if odd:
        raise InputError(
            f"nbgrader's gradebook and assignment.toml disagree about the cells or points of "
            f"{', '.join(sorted(odd))}. Name the right course with --course, or run `autograder "
            f"nbgrader install {name}` and `nbgrader generate_assignment {name} --force`."
        )
