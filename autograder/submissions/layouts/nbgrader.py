"""nbgrader: `submitted/<student>/<assignment>/`, with the time in `timestamp.txt`."""

from collections.abc import Sequence
from datetime import datetime

from ...errors import InputError
from .. import limits
from ..model import Download, Layout, Submission
from ..remarks import listed, printable
from ..tree import Entry
from ..walk import is_litter
from .pieces import children, peek, unowned

_TIMESTAMP = "timestamp.txt"
BOOKKEEPING = (_TIMESTAMP, "submission_secret.txt")
_COURSE_FILES = {"nbgrader_config.py", "gradebook.db", "source", "release"}
_SAMPLE = 20


def submitted_folder(entries: Sequence[Entry]) -> Entry | None:
    """Where the submissions are, if these are the entries of a whole nbgrader course."""
    if _COURSE_FILES.isdisjoint(entry.name for entry in entries):
        return None
    return next((e for e in entries if e.name == "submitted" and e.kind == "folder"), None)


def read(folder: Entry, entries: Sequence[Entry], assignment: str) -> Download | None:
    students = [entry for entry in entries if entry.kind == "folder"]
    if not _recognised(folder, students[:_SAMPLE], assignment):
        return None
    notes = unowned(entry for entry in entries if entry.kind != "folder")
    handed_in = {student.name: _visible(student) for student in students}
    names = sorted({e.name for found in handed_in.values() for e in found if e.kind != "file"})
    if assignment not in names:
        if len(names) > 1:
            raise InputError(f"No student has a folder {assignment!r}, only {listed(names)}.")
        notes.append(f"No student has a folder {assignment!r}, so {listed(names)} was read.")
        assignment = names[0]
    submissions = []
    for student, found in handed_in.items():
        notes += [
            f"{printable(f'{student}/{entry.name}')} is outside the assignment and was not used."
            for entry in found
            if entry.kind == "file"
        ]
        if work := next((entry for entry in found if entry.name == assignment), None):
            submissions.append(read_submission(student, work, notes))
        elif found:
            notes.append(f"{printable(student)} has not handed in {printable(assignment)}.")
        else:
            submissions.append(Submission(student))
    return Download(Layout.NBGRADER, submissions, notes)


def _recognised(folder: Entry, students: Sequence[Entry], assignment: str) -> bool:
    """Students who zip a folder named after the assignment give this shape too, but not all do."""
    inside = [entry for student in students for entry in _visible(student)]
    folders = [entry for entry in inside if entry.kind == "folder"]
    if folder.name == "submitted" and len(folders) == len(inside):
        names = {entry.name for entry in folders}
        if assignment in names:
            return True
    stamped = sum(any(file.name == _TIMESTAMP for file in children(entry)) for entry in folders)
    return stamped > 0 and (folder.name == "submitted" or 2 * stamped > len(inside))


def _visible(folder: Entry) -> list[Entry]:
    return [entry for entry in children(folder) if not is_litter(entry.name)]


def read_submission(student: str, work: Entry, notes: list[str]) -> Submission:
    files = children(work)
    if not files:
        return Submission(student, contents=(("", work),))
    time = None
    if stamp := next((file for file in files if file.name == _TIMESTAMP), None):
        time = parse_timestamp(peek(stamp, limits.KB).decode(errors="replace"))
        if time is None:
            notes.append(f"{printable(student)}: {_TIMESTAMP} holds no readable time.")
    contents = tuple((file.name, file) for file in files if file.name not in BOOKKEEPING)
    return Submission(student, submitted_at=time, contents=contents)


def parse_timestamp(text: str) -> datetime | None:
    """No zone means UTC, as in nbgrader. An abbreviation such as EDT is ambiguous: naive."""
    from dateutil import parser  # slow to import

    try:
        time = parser.parse(text, tzinfos=lambda name, offset: offset if name else offset or 0)
        time.utcoffset()  # raises if the offset is a day or more
    except (ValueError, ArithmeticError):
        return None
    # The parser fills in today's date where the text has none.
    return time if str(time.year) in text else None
