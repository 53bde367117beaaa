"""What a run is asked to do, and what it found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..course import Assignment
from ..gradebooks.model import Student as GradebookRow
from ..gradebooks.upload import Upload
from ..machine import usable_cores
from ..policy.grade import Grade
from ..policy.late import LatePolicy
from ..policy.lateness import Lateness
from ..policy.marks import Marks
from ..policy.marks_file import HandedIn, Scheme
from ..submissions import Download, Layout, Submission
from .records import Outline

MarksSource = Callable[[Scheme, Sequence[HandedIn]], Marks]


@dataclass(frozen=True)
class Options:
    assignment: Assignment
    submissions: Path
    out: Path
    jobs: int | None = None
    """None uses every core."""
    download: Download | None = None
    """The submissions as a platform has already listed them. `submissions` is then only hidden."""
    gradebook: Path | None = None
    column: str | None = None
    late: LatePolicy | None = None
    """In place of the assignment's own."""
    extensions: Path | None = None
    marks: Path | MarksSource | None = None
    """The marks file, by default in `out`; or a function that brings marks from elsewhere."""
    confined: bool = True
    scheduler: str | None = None
    """The address of a Dask scheduler whose workers run the code."""
    keep_earlier: bool = True
    """Whether students from earlier runs stay, though this download lacks them."""
    announce: Callable[[str], object] = lambda message: None
    """Is told why the run is waiting."""
    progress_bar: bool = False

    @property
    def workers(self) -> int:
        return self.jobs or usable_cores()


@dataclass(frozen=True, slots=True)
class Student:
    """One submission as the reports show it."""

    submission: Submission
    layout: Layout
    """Of the download that it came in."""
    grade: Grade
    overrides: dict[str, float]
    """The scores that staff set for exercises or the total."""
    lateness: Lateness
    outline: Outline | None
    """None if the grader reached no result. The grade is then pending, not zero."""
    page: str
    """The feedback page, relative to the output folder. It exists if there is a result."""
    flags: list[str]
    """For staff."""

    @property
    def id(self) -> str:
        return self.submission.id

    @property
    def label(self) -> str:
        name = self.submission.name
        return f"{name} ({self.id})" if name and name != self.id else self.id


@dataclass(frozen=True)
class Move:
    student: Student
    old_score: float
    reasons: list[str]


@dataclass
class Summary:
    assignment: Assignment
    out: Path
    layout: Layout
    students: list[Student]
    """Sorted by id."""
    run: int
    """How many submissions were run. The others' stored results still held."""
    earlier: list[str]
    """The ids of those who are not in this download, and were kept from earlier runs."""
    faults: dict[str, str]
    """By id: why the grader reached no result."""
    absent: list[GradebookRow]
    unmatched: dict[str, str]
    """By id: why the submission has no student in the gradebook."""
    notes: list[str]
    marks_file: Path | None
    moves: list[Move] = field(default_factory=list)
    upload: Upload | None = None
    moodle_feedback: Path | None = None
