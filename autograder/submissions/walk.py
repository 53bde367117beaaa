"""List the files of one submission, leaving out litter and whatever is unsafe or too big."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import limits
from .names import SIZE_LIMITS, Role, split_name
from .remarks import Remarks
from .tree import Entry, Refused

LITTER = "left by a tool or by the operating system"
HANDOUT = "part of the handout"

_LITTER_NAMES = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}
_LITTER_NAMES |= {"Thumbs.db", "desktop.ini"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}


class File(NamedTuple):
    path: str
    entry: Entry
    role: Role
    size: int


def is_litter(name: str) -> bool:
    if name.startswith("."):
        return name != ".."
    return name in _LITTER_NAMES or name.endswith((".pyc", "~", ".egg-info"))


class Walker:
    """One submission's walks, through its folders and then its zips, share one allowance."""

    def __init__(self, remarks: Remarks) -> None:
        self._remarks = remarks
        self._entries_left = limits.ENTRIES

    def files(self, contents: Iterable[tuple[str, Entry]]) -> Iterator[File]:
        """Breadth first, so that a limit falls on what is buried and not on the answers."""
        waiting = deque(contents)
        while waiting:
            path, entry = waiting.popleft()
            if is_litter(path.rpartition("/")[2]):
                self._remarks.skip(path, LITTER)
                continue
            try:
                _check_safe(path, entry)
                if entry.kind == "folder":
                    waiting.extend(self._inside(path, entry))
                else:
                    yield _file(path, entry)
            except Refused as refusal:
                self._remarks.refuse(path, str(refusal))

    def _inside(self, path: str, folder: Entry) -> list[tuple[str, Entry]]:
        if self._entries_left <= 0:
            raise Refused(f"a submission may hold {limits.ENTRIES:,} files and folders")
        if path.count("/") >= limits.FOLDER_DEPTH:
            raise Refused(f"folders may be nested {limits.FOLDER_DEPTH} deep")
        children = folder.children()
        if len(children) > limits.FOLDER_ENTRIES:
            raise Refused(f"a folder may hold {limits.FOLDER_ENTRIES:,} files and folders")
        names = {child.name for child in children}
        if path.rpartition("/")[2] == "autograder" and "__init__.py" in names:
            self._remarks.skip(path, HANDOUT)
            return []
        if not names.isdisjoint(_ENVIRONMENT_MARKS):
            # `python -m venv .` puts an environment right beside the answers.
            self._remarks.skip(f"the Python environment in {path or '.'}", LITTER)
            children = [child for child in children if _beside_environment(child)]
        self._entries_left -= len(children)
        prefix = f"{path}/" if path else ""
        return [(prefix + child.name, child) for child in children]


def _file(path: str, entry: Entry) -> File:
    role = split_name(path).role
    if role == "archive":
        raise Refused("zip is the only kind of archive that is opened")
    size, limit = entry.size(), SIZE_LIMITS.get(role)
    if limit is not None and size > limit:
        raise Refused(f"it is larger than the limit of {limits.describe(limit)} for a {role} file")
    return File(path, entry, role, size)


def _beside_environment(entry: Entry) -> bool:
    own = {"bin", "lib", "lib64", "include", "share", "scripts", "etc", "library", "dlls"}
    return entry.name.lower() not in own | _ENVIRONMENT_MARKS


def _check_safe(path: str, entry: Entry) -> None:
    if entry.kind == "link":
        raise Refused("symbolic links are not followed")
    if entry.kind == "special":
        raise Refused("it is not an ordinary file")
    if ".." in path.split("/"):
        raise Refused("its path leads out of the submission")
    if "\\" in path or len(path.encode()) > limits.PATH_BYTES:
        raise Refused(f"a path may have {limits.PATH_BYTES} bytes, and no backslash")


def fingerprint(contents: Iterable[tuple[str, Entry]]) -> str:
    """CRC-32 stands for a file's content, since a zip gives it without being unpacked."""
    remarks = Remarks()
    facts = []
    for file in Walker(remarks).files(contents):
        try:
            checksum = file.entry.checksum() if file.role in SIZE_LIMITS else 0
        except Refused as refusal:
            remarks.refuse(file.path, str(refusal))
        else:
            facts.append((file.path, file.size, checksum))
    return hashlib.sha256(repr((sorted(facts), remarks.refused)).encode()).hexdigest()
