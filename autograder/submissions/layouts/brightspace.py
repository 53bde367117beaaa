"""Brightspace: `31877-640021 - Mira Quill - Oct 5, 2026 203 PM`, a folder or a file's prefix."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ..model import Submission
from ..tree import Entry
from .pieces import Piece

# Whatever its language, the date holds a year, then a time.
_NAME = re.compile(
    r"(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<time>(?:(?! - ).){0,30}\b20\d\d\b.{0,12}?\d\d.{0,8}?)"
    r"(?: - (?P<file>.+))?",
    re.DOTALL,
)
_CLOCK = re.compile(r"\b(\d{1,2})[:_]?(\d\d)(?=\s*(?:[AP]M)?\Z)", re.IGNORECASE)


def pieces(entries: Sequence[Entry]) -> list[Piece]:
    found = [Piece(entry, *parsed) for entry in entries if (parsed := parse(entry.name))]
    # Attempts that cannot be put in order are all kept, so that `unpack` flags any difference.
    undated = {piece.owner.id for piece in found if piece.owner.submitted_at is None}
    return [
        piece._replace(owner=replace(piece.owner, submitted_at=None))
        if piece.owner.id in undated
        else piece
        for piece in found
    ]


def parse(name: str) -> tuple[Submission, str] | None:
    """The owner of an entry, and their own name for it."""
    if not (match := _NAME.fullmatch(name[:1000])):
        return None
    owner = Submission(match["id"], match["name"], submitted_at=_time(match["time"]))
    return owner, match["file"] or ""


def _time(text: str) -> datetime | None:
    from dateutil import parser  # slow to import

    # `105 PM` needs its colon back. A date in digits alone could be day first or month first.
    text, clocks = _CLOCK.subn(r"\1:\2", " ".join(text.split()))
    if not clocks or not re.search("[A-Za-z]{3}", text):
        return None
    try:
        return parser.parse(text, ignoretz=True)
    except (ValueError, OverflowError):
        return None
