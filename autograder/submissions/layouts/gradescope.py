"""Gradescope's export: `submission_<number>` folders, and a YAML file that says whose they are."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...errors import InputError
from ..model import Download, Layout, Member, Submission
from ..remarks import printable
from ..tree import Entry
from .pieces import Piece, gather

_METADATA = "submission_metadata.yml"
# Old results are nearly all of the file, and would take seconds to parse.
_UNNEEDED = re.compile(rb"^  :(?:results|history):.*?(?=^  :|^submission_|\Z)", re.M | re.DOTALL)
_STRAY_DOCUMENT_END = re.compile(rb"^\.\.\.\r?$", re.M)


def read(entries: Sequence[Entry]) -> Download | None:
    metadata = next((entry for entry in entries if entry.name == _METADATA), None)
    if metadata is None or metadata.kind != "file":
        return None
    owners = _owners(metadata.read())
    folders = {entry.name: entry for entry in entries if re.match(r"submission_\d+", entry.name)}
    # Two people may have been given one student id. Neither may replace the other.
    uses = Counter(owner.id for owner in owners.values())
    pieces, notes = [], []
    for name in sorted(owners.keys() | folders.keys()):
        owner = owners.get(name, Submission(name))
        if uses[owner.id] > 1:
            notes.append(f"{printable(name)} shares the id {printable(owner.id)} with another.")
            owner = replace(owner, id=name)
        if name not in owners:
            notes.append(f"{printable(name)} is not in {_METADATA}, so its student is unknown.")
        if name not in folders:
            notes.append(f"{printable(name)} is in {_METADATA}, but its folder is missing.")
        pieces.append(Piece(folders.get(name, metadata), owner, "" if name in folders else None))
    download = gather(Layout.GRADESCOPE, [e for e in entries if e is not metadata], pieces)
    return replace(download, notes=notes + download.notes)


def _owners(data: bytes) -> dict[str, Submission]:
    import yaml  # slow to import

    # The base loader keeps every value as text, and so the zeros in an id such as 0040117.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        records = yaml.load(_STRAY_DOCUMENT_END.sub(b"", _UNNEEDED.sub(b"", data)), loader)
        return {name: _owner(name, record) for name, record in (records or {}).items()}
    except (yaml.YAMLError, AttributeError, ValueError, OverflowError) as error:
        raise InputError(f"{_METADATA} is not as Gradescope writes it: {error}") from error


def _owner(folder: str, record: Any) -> Submission:
    from dateutil import parser  # slow to import

    members = tuple(
        Member(_text(person, ":name"), _text(person, ":email"), _text(person, ":sid"))
        for person in record.get(":submitters") or ()
    )
    first = members[0] if members else Member()
    created = _text(record, ":created_at")
    return Submission(
        id=first.student_id or first.email or folder,
        name=", ".join(member.name for member in members),
        email=first.email,
        keys=tuple(key for key in (first.student_id, first.email) if key),
        members=members,
        submitted_at=parser.parse(created) if created else None,
    )


def _text(record: Any, key: str) -> str:
    value: str = record.get(key, "").strip()
    return "" if value in ("null", "~") else value
