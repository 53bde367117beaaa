"""Write what the class's teacher would have: a download, a gradebook, extensions and marks."""

import io
import zipfile
from pathlib import Path

from ..course import Assignment
from ..errors import InputError
from ..files import write_atomically
from ..grading.model import Options
from ..grading.store import STATE_FOLDER
from ..policy.late import LatePolicy
from ..tables import Cell, write_table
from .students import DUE, Person, make_class

INPUTS = "synthetic-class"


def prepare(assignment: Assignment, out: Path, confined: bool) -> Options:
    """Write the class inside `out`, and say how to grade it. Typed marks outlast a second demo."""
    inputs = out / INPUTS
    if (out / STATE_FOLDER).exists() and not inputs.is_dir():
        raise InputError(f"{out} holds the results of a real class. Choose another with --out.")
    download, gradebook = inputs / "submissions.zip", inputs / "gradebook.csv"
    extensions, marks = inputs / "extensions.csv", inputs / "marks.csv"
    people = make_class(assignment)
    try:
        write_atomically(download, _download(people))
        write_table(gradebook, _worksheet(people))
        if not extensions.exists():
            write_table(extensions, [["name", "days"], ["Phi Example", 3]])
        if not marks.exists():
            write_table(marks, _marks(people))
    except OSError as error:
        raise InputError(f"Cannot write to {out}: {error.strerror}.") from error
    late = LatePolicy().overridden(due=str(DUE), timezone="UTC", penalty_per_day="10%")
    return Options(
        assignment,
        download,
        out,
        gradebook=gradebook,
        late=late,
        extensions=extensions,
        marks=marks,
        confined=confined,
    )


def _download(people: list[Person]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for person in people:
            for path, text in person.files.items():
                archive.writestr(f"{person.name}_{person.id}_assignsubmission_file/{path}", text)
    return content.getvalue()


def _worksheet(people: list[Person]) -> list[list[Cell]]:
    header: list[Cell] = ["Identifier", "Full name", "Status", "Grade", "Maximum Grade"]
    header += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    rows = [header]
    for person in people:
        status, time = "Submitted for grading", f"{person.submitted_at:%A, %d %B %Y, %I:%M %p}"
        if not person.files:
            status, time = "No submission", "-"
        who = f"Participant {person.id}", person.name
        rows.append([*who, status, "", "10.00", "Yes", time, "-"])
    return rows


def _marks(people: list[Person]) -> list[list[Cell]]:
    [mistyped] = (person for person in people if person.name.startswith("Omicron"))
    comment = "Right but for one misspelt name: it is np.linalg.solve."
    return [
        ["id", "name", "item", "out of", "mark", "comment", "version"],
        [mistyped.id, mistyped.name, "certainty_equivalence", 20, 15, comment, ""],
    ]
