"""Canvas: flat files named `quillmira_LATE_40117_9001_td0_update.py`."""

import re
from collections.abc import Collection, Sequence

from ..model import Submission
from ..tree import Entry
from .pieces import Piece

_FILE = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))\Z"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+)" + _FILE, re.DOTALL)
# A lookahead, to find every place at which the name could end.
_AFTER_NAME = re.compile(rf"(?=(?P<late>_LATE|_late)?_(?P<id>\d+){_FILE})", re.DOTALL)


def pieces(entries: Sequence[Entry], known_ids: Collection[str]) -> list[Piece]:
    found = [Piece(entry, *parsed) for entry in entries if (parsed := parse(entry.name, known_ids))]
    # Dated names such as `mira_2026_10_05.zip` fit the pattern too, but give many people one id.
    ids = {piece.owner.id for piece in found}
    people = {(piece.owner.id, piece.owner.name) for piece in found}
    if len(people) - len(ids) > len(ids) // 10:
        return []
    # So does a class of `hw_1_40117_mira.zip`, as the many zips of one user.
    zips = sum(piece.entry.name.endswith(".zip") for piece in found)
    return [] if len(ids) == 1 and zips > 2 and ids.isdisjoint(known_ids) else found


def parse(name: str, known_ids: Collection[str] = ()) -> tuple[Submission, str] | None:
    """The owner of a file, and their own name for it."""
    # The group `Team_1` gives `team_1_40117_9004_a.py`, where 1 could be the user id too.
    match = _ANONYMOUS.match(name) or max(
        _AFTER_NAME.finditer(name[:1000]),
        key=lambda match: (match["id"] in known_ids, _has_long_ids(match)),
        default=None,
    )
    if not match:
        return None
    owner = Submission(match["id"], name[: match.start()], marked_late=bool(match["late"]))
    return owner, match["file"] or match["page"]


def _has_long_ids(match: re.Match[str]) -> bool:
    return all(len(number) >= 3 for number in match.group("id", "attachment") if number)
