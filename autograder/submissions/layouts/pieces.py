"""Turn the entries of a download, each labelled with its owner, into submissions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model import Download, Layout, Submission
from ..remarks import listed, printable
from ..tree import Entry, Refused


class Piece(NamedTuple):
    entry: Entry
    owner: Submission
    """With no contents yet. Its `submitted_at` tells one attempt from another."""
    path: str | None
    """The student's own name for it: "" for their top folder, None if it is not their work."""


def gather(layout: Layout, entries: Sequence[Entry], pieces: Sequence[Piece]) -> Download:
    """Each owner's latest attempt, and a note on every entry that is not part of one."""
    by_owner: dict[str, list[Piece]] = {}
    for piece in pieces:
        by_owner.setdefault(piece.owner.id, []).append(piece)
    claimed = {piece.entry.name for piece in pieces}
    notes = unowned(entry for entry in entries if entry.name not in claimed)
    submissions = [_latest_attempt(by_owner[owner], notes) for owner in sorted(by_owner)]
    return Download(layout, submissions, notes)


def unowned(entries: Iterable[Entry]) -> list[str]:
    return [f"{printable(entry.name)} belongs to no student and was not used." for entry in entries]


def children(folder: Entry) -> list[Entry]:
    """For a look inside while listing. If it is a student's, `unpack` reports any refusal."""
    try:
        return folder.children() if folder.kind == "folder" else []
    except Refused:
        return []


def peek(entry: Entry, limit: int) -> bytes:
    """A file's bytes, or none if it is bigger than `limit` or cannot be read."""
    try:
        return entry.read() if entry.kind == "file" and entry.size() <= limit else b""
    except Refused:
        return b""


def _latest_attempt(pieces: list[Piece], notes: list[str]) -> Submission:
    times = [piece.owner.submitted_at for piece in pieces]
    earlier = [] if None in times else sorted(set(filter(None, times)))
    if earlier:
        latest = earlier.pop()
        if earlier:
            who = printable(pieces[0].owner.id)
            dates = listed([str(time) for time in earlier])
            notes.append(f"{who}: a later attempt replaced the files of {dates}.")
        pieces = [piece for piece in pieces if piece.owner.submitted_at == latest]
    contents = tuple((piece.path, piece.entry) for piece in pieces if piece.path is not None)
    return replace(pieces[0].owner, contents=contents, earlier_attempts=len(earlier))
