"""Blackboard: `Lab 1_mquill_attempt_2026-10-05-14-03-22_td0_update.py`, and a receipt each."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from .. import limits
from ..model import Submission
from ..tree import Entry
from .pieces import Piece, peek

_NAME = re.compile(
    r"(?P<prefix>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.DOTALL
)
# The label is in the site's language.
_NAME_LINE = re.compile(r"[^:]*:(?P<name>.*)\((?P<username>[^()]+)\)\s*")


class AttemptFile(NamedTuple):
    prefix: str
    """The assignment's title, `_` and the username. Either may hold `_` as well."""
    time: datetime
    file: str | None
    """None for the receipt."""


def parse(name: str) -> AttemptFile | None:
    if not (match := _NAME.fullmatch(name)):
        return None
    try:
        time = datetime.fromisoformat("{}-{}-{} {}:{}:{}".format(*match["time"].split("-")))
    except ValueError:
        return None
    return AttemptFile(match["prefix"], time, match["file"])


def pieces(entries: Sequence[Entry], known_ids: Collection[str]) -> list[Piece]:
    parsed = [(entry, parse(entry.name)) for entry in entries]
    mangled = {entry.name: entry for entry, attempt in parsed if not attempt}
    named = [(entry, attempt) for entry, attempt in parsed if attempt]
    people: dict[str, tuple[str, str]] = {}
    titles: Counter[str] = Counter()
    for receipt, attempt in [pair for pair in named if pair[1].file is None]:
        lines = peek(receipt, limits.DATA_FILE_BYTES).decode(errors="replace").splitlines()
        person = _NAME_LINE.fullmatch(lines[0][:500]) if lines else None
        if person and attempt.prefix.endswith(ending := f"_{person['username']}"):
            people[attempt.prefix] = (person["username"], person["name"].strip())
            titles[attempt.prefix.removesuffix(ending)] += 1
        for original, stored in _listed_files(lines):
            if stored in mangled:
                named.append((mangled.pop(stored), attempt._replace(file=original)))
    title = titles.most_common(1)[0][0] if titles else _shared_title([a.prefix for _, a in named])
    found = []
    for entry, (prefix, time, file) in named:
        username, name = people.get(prefix) or (_username(prefix, title, known_ids), "")
        found.append(Piece(entry, Submission(username, name, submitted_at=time), file))
    return found


def _listed_files(lines: list[str]) -> list[tuple[str, str]]:
    """Original and stored names, from the last section alone: students write the others."""
    section = takewhile(lambda line: not line[:1].strip(), reversed(lines))
    values = [line.partition(":")[2].strip() for line in section if line.strip()][::-1]
    return list(zip(values[::2], values[1::2], strict=False))


def _shared_title(prefixes: list[str]) -> str:
    columns = zip(*(prefix.split("_")[:-1] for prefix in set(prefixes)), strict=False)
    return "_".join(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, columns))


def _username(prefix: str, title: str, known_ids: Collection[str]) -> str:
    parts = prefix.split("_")
    after_title = prefix.removeprefix(f"{title}_")
    # A shorter ending might be someone else's name: `m_quill` is not `quill`.
    longer = ("_".join(parts[start:]) for start in range(1, len(parts)))
    known = (name for name in longer if name in known_ids and len(name) >= len(after_title))
    return next(known, after_title if after_title != prefix else parts[-1])
