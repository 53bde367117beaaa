"""What a download holds, and what one submission turns into."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum

from ..runtime.work import Work
from .tree import Entry
from .walk import fingerprint


class Layout(str, Enum):
    """Each value is the name to show to people."""

    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"
    GRADESCOPE = "Gradescope"
    NBGRADER = "nbgrader"
    GIT = "git clones"
    FOLDERS = "a folder per student"
    FILES = "a file per student"
    SINGLE = "a single student"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True, slots=True)
class Member:
    """One submitter of a Gradescope submission. Unknown fields are empty."""

    name: str = ""
    email: str = ""
    student_id: str = ""


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's or group's latest attempt. It holds no content, so it is cheap to pickle."""

    id: str
    """Unique in its download. Canvas: the user id, or `anon_<id>`. Moodle: the participant or
    group id. Blackboard: the username. Brightspace: the first number. Gradescope: the first
    submitter's student id, else their email. Otherwise the name of the folder or file."""
    name: str = ""
    """As the download spells it (Canvas gives `quillmira`). It may be a group's name."""
    email: str = ""
    keys: tuple[str, ...] = ()
    """Whatever else the download gives that a roster may know the student by."""
    members: tuple[Member, ...] = ()
    """Every submitter, where the download lists them. More than one makes a group."""
    submitted_at: datetime | None = None
    """Naive when the download gives no zone."""
    marked_late: bool | None = None
    """None unless the download itself marks late work, as Canvas does."""
    earlier_attempts: int = 0
    """How many more the download holds."""
    contents: tuple[tuple[str, Entry], ...] = ()
    """Files and folders under the student's own names. A folder named "" is the top level."""

    def fingerprint(self) -> str:
        """A digest of the files' names and content, the same from a zip as from a folder."""
        return fingerprint(self.contents)


@dataclass(frozen=True)
class Download:
    layout: Layout
    submissions: list[Submission]
    """Sorted by id."""
    notes: list[str] = field(default_factory=list)
    """For staff: files that belong to nobody, and attempts that a later one replaced."""


@dataclass(frozen=True)
class Unpacked:
    work: Work
    written: dict[str, str] = field(default_factory=dict)
    """The text of each question that was answered, by question id."""
    notes: list[str] = field(default_factory=list)
    """For the student: what was not used, and why."""
    flags: list[str] = field(default_factory=list)
    """For staff: choices that a person may want to check, and files that were refused."""
    refusal: str | None = None
    """Why there is nothing to grade, when no code was found, or none beside refused files."""
