"""Read the files of one submission into memory, through its zips and within the limits."""

import io
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..home.names import EXPERIMENTS_FILE, FEEDBACK_PAGE, SHEET_PAGE, TOOL_FILES
from . import limits
from .names import (
    SIZE_LIMITS,
    Role,
    named_exercise,
    original_stem,
    split_name,
)
from .remarks import Remarks
from .syntax import declared
from .tree import Archive, Entry, Refused
from .walk import HANDOUT, File, Walker

NOT_READ = "only code, notebooks, text and small data files are read"

_HANDOUT_FILES = (*TOOL_FILES, EXPERIMENTS_FILE, SHEET_PAGE, FEEDBACK_PAGE)
_POOLS: dict[Role, str] = {
    "code": "code",
    "text": "text and data",
    "data": "text and data",
    "notebook": "notebooks and zips",
    "zip": "notebooks and zips",
}
_ALLOWANCES = {
    "code": limits.CODE_BYTES,
    "text and data": limits.DATA_BYTES,
    "notebooks and zips": limits.PACKED_BYTES,
}


class Content(NamedTuple):
    path: str
    """An inner zip counts as a folder."""
    role: Role
    data: bytes


class Collector:
    def __init__(
        self, exercises: Sequence[str], handout: Collection[str], remarks: Remarks
    ) -> None:
        self.documents: list[str] = []
        self._exercises = exercises
        self._handout = {_handout_key(path) for path in (*_HANDOUT_FILES, *handout)}
        self._remarks = remarks
        self._walker = Walker(remarks)
        self._bytes_left = dict(_ALLOWANCES)
        self._zip_entries_left = limits.ZIP_ENTRIES

    def collect(self, contents: Iterable[tuple[str, Entry]], depth: int = 0) -> list[Content]:
        found = []
        for file in sorted(self._walker.files(contents), key=self._urgency):
            try:
                found += self._take(file, depth)
            except Refused as refusal:
                self._remarks.refuse(file.path, str(refusal))
        return found

    def _urgency(self, file: File) -> tuple[bool, bool, int]:
        """If an allowance runs out, it should not be at the answers."""
        return file.role == "zip", not self._is_named_answer(file.path), file.size

    def _is_named_answer(self, path: str) -> bool:
        stem = split_name(path).stem
        return not named_exercise(stem, self._exercises)[1] or "answer" in stem.lower()

    def _take(self, file: File, depth: int) -> list[Content]:
        if file.role not in SIZE_LIMITS:
            self._remarks.skip(file.path, NOT_READ)
            if file.role == "document" and _handout_key(file.path) not in self._handout:
                self.documents.append(file.path)
            return []
        if file.role == "zip":
            return self.collect([(file.path, self._open(file, depth))], depth + 1)
        content = Content(file.path, file.role, self._read(file))
        if self._is_handout(content):
            self._remarks.skip(file.path, HANDOUT)
            return []
        return [content]

    def _is_handout(self, content: Content) -> bool:
        """The handout also holds the files that students fill in, and those are their work."""
        return (
            _handout_key(content.path) in self._handout
            and content.role != "notebook"
            and not self._is_named_answer(content.path)
            and not (content.role == "code" and declared(content.data, self._exercises))
        )

    def _read(self, file: File) -> bytes:
        pool = _POOLS[file.role]
        if file.size > self._bytes_left[pool]:
            raise Refused(f"a submission may hold {limits.describe(_ALLOWANCES[pool])} of {pool}")
        self._bytes_left[pool] -= file.size
        return file.entry.read()

    def _open(self, file: File, depth: int) -> Entry:
        if depth >= limits.ZIP_DEPTH:
            raise Refused(f"zips may be nested {limits.ZIP_DEPTH} deep")
        data = self._read(file)
        # Every entry begins with this signature, so they can be counted before they are parsed.
        entries = data.count(b"PK\x01\x02")
        if entries > self._zip_entries_left:
            raise Refused(f"a submission's zips may list {limits.ZIP_ENTRIES:,} files")
        self._zip_entries_left -= entries
        return Archive(file.entry, io.BytesIO(data)).top()


def _handout_key(path: str) -> str:
    """The same for `hw/Check-1.py` as for `check.py`."""
    name = split_name(path)
    return (original_stem(name.stem)[0] + name.suffix).lower()
