"""What the four systems' gradebooks have in common."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from ..submissions.model import Layout
from ..tables import HeaderTest, Row, Table


@dataclass(frozen=True, slots=True, eq=False)
class Student:
    """One row of the gradebook. Fields that the export lacks are empty."""

    row: Row
    id: str
    """What this system's own download calls the student."""
    name: str = ""
    email: str = ""
    keys: tuple[str, ...] = ()
    """Logins and student numbers, which other systems know too."""
    groups: tuple[str, ...] = ()
    submitted_at: datetime | None = None
    marked_late: bool | None = None
    locked: bool = False
    remark: str = ""
    """What the gradebook says that staff should know if this student is graded."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True)
class Column:
    """A column that grades can go into."""

    index: int
    title: str
    id: str = ""
    points: str = ""
    """As the file spells them. Empty if it does not say."""


@dataclass(frozen=True)
class Sheet:
    """What one system's module finds in a table."""

    students: list[Student]
    columns: list[Column]
    before: list[int]
    """The columns that an upload has before its grades. Other assignments are never among them:
    uploading those would undo whatever was graded since the export."""
    after: list[int] = field(default_factory=list)
    top_rows: list[Row] = field(default_factory=list)
    """Rows that are not students, and go back below the header."""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class System:
    layout: Layout
    is_header: HeaderTest
    read: Callable[[Table], Sheet]


@dataclass(frozen=True)
class Gradebook:
    system: Layout
    table: Table
    sheet: Sheet
    column: Column
    points: float | None
    """What the column is out of. None if the export does not say; scores then go in unscaled."""

    @property
    def known_ids(self) -> frozenset[str]:
        """For the reader of downloads, which tells by them where a name ends and an id begins."""
        return frozenset(student.id for student in self.sheet.students)


def full_name(table: Table, row: Row) -> str:
    """The name, from the two columns that three of the systems may split it into."""
    parts = (table.column("first name", "firstname"), table.column("last name", "lastname"))
    return " ".join(filter(None, map(row.text, parts)))
