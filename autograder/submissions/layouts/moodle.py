"""Moodle: folders named `Mira Quill_5521_assignsubmission_file`, or flat files that begin so."""

import re
from collections.abc import Sequence

from ..model import Submission
from ..tree import Entry
from .pieces import Piece

# Moodle keeps `_` out of names, but some sites put a username and a `_` before the name.
_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)


def pieces(entries: Sequence[Entry]) -> list[Piece]:
    return [Piece(entry, *parsed) for entry in entries if (parsed := parse(entry.name))]


def parse(name: str) -> tuple[Submission, str] | None:
    """The owner of an entry, and their own name for it."""
    if not (match := _NAME.fullmatch(name[:1000])):
        return None
    # Only the default group, of students who are in no group, has no id.
    return Submission(match["id"] or match["name"], match["name"]), match["file"] or ""
