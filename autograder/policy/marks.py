"""What the instructor typed in the marks file, checked against the work as it is now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..tables import label, parse_number
from .marks_file import (
    EVERYONE,
    LATE_PENALTY,
    TOTAL,
    UNANSWERED,
    HandedIn,
    MarkRow,
    Scheme,
    add_missing_rows,
    read_marks_file,
)

_MARK_AGAIN = "Mark the new answer in its own row, with the version {}."
_STILL_COUNTS = "It still counts. To confirm it, put {} in its version cell."


@dataclass(frozen=True)
class StudentMarks:
    """One student's usable marks. `StudentMarks()` has none."""

    points: dict[str, float] = field(default_factory=dict)
    """By exercise, question, TOTAL or LATE_PENALTY. UNANSWERED is there if blanks get 0."""
    comments: dict[str, str] = field(default_factory=dict)
    unsettled: list[str] = field(default_factory=list)
    """Items with a mark that cannot be used. The grade waits for them."""
    flags: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Marks:
    students: dict[str, StudentMarks]
    """By id, for every student who was passed in."""
    problems: list[str]
    """For the run's summary: each row that could not be used, with its line and the reason."""


def sync_marks(path: Path, scheme: Scheme, students: Sequence[HandedIn]) -> Marks:
    """Read the marks file, after creating it or adding rows for new students and new answers.

    Call it once per run, with the whole class, after the code has run, so that marks saved
    meanwhile count. Only a file that is not a marks table raises InputError. A bad row is
    reported, and keeps its student's grade pending.
    """
    file = read_marks_file(path, scheme, students)
    marks = Marks({}, list(file.problems))
    zero_for_blanks = _read_class_rows(file.rows.get(EVERYONE, {}), marks.problems)
    for student in students:
        own = _read_student(file.rows.get(student.id, {}), student, scheme, marks.problems)
        if zero_for_blanks:
            own.points[UNANSWERED] = 0.0
        marks.students[student.id] = own
    if waiting := add_missing_rows(path, file, scheme, students):
        marks.problems.append(waiting)
    return marks


def _read_class_rows(rows: Mapping[str, list[MarkRow]], problems: list[str]) -> bool:
    """Whether blank answers get 0, which is the one thing that can be said for everyone."""
    zero_for_blanks = False
    marked = [(item, row) for item in rows for row in rows[item] if row.mark]
    for item, row in marked:
        try:
            if item != UNANSWERED:
                raise ValueError(f"{row.where}: {EVERYONE} goes only with the item {UNANSWERED}.")
            _read_points(row, item, 0)
            zero_for_blanks = True
        except ValueError as error:
            problems.append(str(error))
    return zero_for_blanks


def _read_student(
    rows: Mapping[str, list[MarkRow]], student: HandedIn, scheme: Scheme, problems: list[str]
) -> StudentMarks:
    marks = StudentMarks()
    limits = {**scheme.points, TOTAL: scheme.max_score, LATE_PENALTY: scheme.max_score}
    for item in rows:
        filled = [row for row in rows[item] if row.mark or row.comment]
        version = student.version(item, scheme)
        if item in scheme.questions:
            marks.flags.extend(_changes(filled, item, version, rows[item], _MARK_AGAIN))
            filled = [row for row in filled if row.version in (version, "")]
        elif item != LATE_PENALTY:
            # An override stands, or handing in again would lift a penalty for misconduct.
            marks.flags.extend(_changes(filled, item, version, rows.get(TOTAL, []), _STILL_COUNTS))
        try:
            _read_item(filled, item, limits, marks)
        except ValueError as error:
            marks.unsettled.append(item or TOTAL)
            marks.flags.append(str(error))
            problems.append(f"{error} The grade of {student.id} waits for it.")
    return marks


def _changes(
    filled: list[MarkRow], item: str, version: str, history: list[MarkRow], advice: str
) -> Iterator[str]:
    """A flag for each row that was filled in for other work than the present one."""
    if any(row.mark and row.version == version for row in filled):
        return
    # A row typed by hand has no version, but the rows that runs added show if there were several.
    resubmitted = any(row.version not in (version, "") for row in history)
    for row in filled:
        typed = f"{row.where}: {row.mark or row.comment!r} for {item}"
        if row.version not in (version, ""):
            yield f"{typed} was given to work that has since changed. {advice.format(version)}"
        elif not row.version and resubmitted:
            yield f"{typed} may be for work that has since changed. {_STILL_COUNTS.format(version)}"


def _read_item(
    rows: list[MarkRow], item: str, limits: Mapping[str, float], marks: StudentMarks
) -> None:
    if not rows:
        return
    if item not in limits:
        raise ValueError(f"{rows[0].where}: {item!r} is not an item. Use {', '.join(limits)}.")
    if comments := dict.fromkeys(row.comment for row in rows if row.comment):
        marks.comments[item] = "\n".join(comments)
    points = {_read_points(row, item, limits[item]): row for row in rows if row.mark}
    if len(points) > 1:
        places = " and ".join(row.where for row in points.values())
        raise ValueError(f"{places} give different marks for {item}.")
    if points:
        [marks.points[item]] = points


def _read_points(row: MarkRow, item: str, limit: float) -> float:
    if item == LATE_PENALTY and label(row.mark) in ("waive", "waived", "none"):
        return 0.0
    try:
        number = parse_number(row.mark.removesuffix("%"))
    except ValueError as error:
        raise ValueError(f"{row.where}: the mark {error}.") from None
    points = number / 100 * limit if row.mark.endswith("%") else number
    if not 0 <= points <= limit:
        raise ValueError(f"{row.where}: {row.mark} for {item} is outside 0 to {limit:g}.")
    return points
