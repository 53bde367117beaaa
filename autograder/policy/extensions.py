"""The extensions file: a student, and a new due date or some extra time, on each row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from ..errors import InputError
from ..submissions.model import Submission
from ..tables import label, parse_number, read_table
from .dates import day_comes_first, parse_moment
from .late import LatePolicy
from .lookup import IdLookup, Lookup, name_spellings

_WHO = re.compile(
    r"((student|user|sis|sis user|sis login|login) ?)?(id|number)|sid|orgdefinedid|identifier"
    r"|login|user ?name|(student )?e-?mail( address)?|student|(student |full )?name"
)
_WHEN = re.compile(r"\b(due|deadline|until|extension|days|hours)\b|^(new )?date$")
_NOT_WHEN = re.compile(r"\b(original|old|reason|notes?|requested|granted|approved)\b")
_NOTHING = ("", "-", "n/a", "none")
_LONGEST = timedelta(days=366)


@dataclass(frozen=True)
class Extensions:
    until: dict[str, datetime | None] = field(default_factory=dict)
    """The new deadline by submission id. None for extra time when there is no due date."""
    notes: list[str] = field(default_factory=list)


def read_extensions(
    path: Path, policy: LatePolicy, submissions: Sequence[Submission]
) -> Extensions:
    """Raises InputError for a date that cannot be read. An unknown student is only noted."""
    table = read_table(
        path,
        lambda labels, _: bool(_who_columns(labels) and _when_columns(labels)),
        "with a column for the student (id, email or name) and one named due, days or hours",
    )
    labels = [label(cell) for cell in table.header]
    who, when = _who_columns(labels), _when_columns(labels)
    day_first = day_comes_first(row.text(column) for row in table.rows for column in when)
    ids = IdLookup((key, each.id) for each in submissions for key in _keys(each))
    names = Lookup(
        ((name, each.id) for each in submissions for name in _names(each)), name_spellings
    )

    extensions = Extensions()
    for row in table.rows:
        where = table.where(row)
        given = [text for column in who if (text := row.text(column))]
        try:
            deadlines = {
                _read_deadline(text, labels[column], policy, day_first)
                for column in when
                if label(text := row.text(column)) not in _NOTHING
            }
        except (InputError, ValueError) as error:
            raise InputError(f"{where}: {error}") from None
        if len(deadlines) > 1:
            raise InputError(f"{where} gives deadlines that differ. Keep one of them.")
        found = next(filter(None, [*map(ids.find, given), *map(names.find, given)]), [])
        student = " / ".join(given)
        if not deadlines:
            extensions.notes.append(f"{where}: no date or days for {student!r}; not used.")
        elif len(found) > 1:
            raise InputError(f"{where}: {student!r} could be {' or '.join(found)}. Give the id.")
        elif not found:
            extensions.notes.append(f"{where}: no submission is from {student!r}; not used.")
        else:
            _grant(extensions, found[0], deadlines.pop(), policy.deadline(), where)
    return extensions


def _who_columns(labels: list[str]) -> list[int]:
    return [at for at, text in enumerate(labels) if _WHO.fullmatch(text)]


def _when_columns(labels: list[str]) -> list[int]:
    found = [at for at, text in enumerate(labels) if _WHEN.search(text)]
    # Beside a clearer column, "date" is more likely the day on which the extension was given.
    clear = [at for at in found if labels[at] != "date" and not _NOT_WHEN.search(labels[at])]
    return clear or [at for at in found if labels[at] == "date" or "until" in labels[at]]


def _keys(submission: Submission) -> list[str]:
    members = (key for each in submission.members for key in (each.student_id, each.email))
    return [submission.id, submission.email, *submission.keys, *members]


def _names(submission: Submission) -> list[str]:
    return [submission.name, *(member.name for member in submission.members)]


def _read_deadline(
    text: str, heading: str, policy: LatePolicy, day_first: bool | None
) -> datetime | None:
    amount = re.fullmatch(
        r"(\+?\d+(?:[.,]\d+)?(?:e\+?\d+)?) ?(d|days?|h|hrs?|hours?)?", label(text)
    )
    units = [amount[2]] if amount and amount[2] else re.findall(r"\b(?:days|hours)\b", heading)
    if units and not amount:
        raise InputError(f"{text!r} is not a number of {' or '.join(units)}.")
    if not amount or (not units and len(text) > 4):
        return parse_moment(text, policy.zone(), day_first)
    if len(units) != 1:
        raise InputError(f"{text!r} is ambiguous. Write '{text} days' or '{text} hours'.")
    hours = parse_number(amount[1]) * (24 if units[0].startswith("d") else 1)
    if hours > _LONGEST / timedelta(hours=1):
        raise InputError(f"{text!r} is more than a year of extra time.")
    due = policy.deadline()
    return due + timedelta(hours=hours) if due else None


def _grant(
    extensions: Extensions, student: str, until: datetime | None, due: datetime | None, where: str
) -> None:
    """An extension never takes time away, so the latest of a student's deadlines counts."""
    deadlines = list(filter(None, [until, extensions.until.get(student), due]))
    if len({deadline.tzinfo is None for deadline in deadlines}) > 1:
        raise InputError(f"{where}: only some of the deadlines have a time zone. Give --timezone.")
    if student in extensions.until:
        extensions.notes.append(f"{where}: a second extension for {student}; the later one counts.")
    latest = max(deadlines, default=None)
    if until and due and until < due:
        extensions.notes.append(f"{where}: {student}'s date is before the due date; not used.")
    else:
        extensions.until[student] = latest
