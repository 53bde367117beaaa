"""No LMS: a folder, zip or file for each student, or one student's own files."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..model import Download, Layout, Submission
from ..names import (
    SIZE_LIMITS,
    is_version_word,
    named_exercise,
    split_name,
    words,
)
from ..remarks import Remarks
from ..tree import Entry
from ..walk import Walker
from . import git
from .pieces import Piece, gather, peek

# Names that a student gives to the parts of their own project.
_PART = re.compile(
    r"(?:src|source|code|lib|utils?|helpers?|tests?|docs?|data|figures?|plots?|images?|results?"
    r"|outputs?|notebooks?|scripts?|archive|venv|env|autograder|handout|main|hw|homework"
    r"|assignments?|exercises?|ex|part|problem|question|q|task|untitled)\d*"
)
_FILES_LOOKED_AT = 20


@dataclass(frozen=True)
class Expected:
    """What is known before the download is opened."""

    assignment: str
    exercises: Sequence[str]
    known_ids: Collection[str]

    def names_a_part(self, name: str) -> bool:
        """Whether this is a name such as `src`, `old` or `td0_update`, which no student has."""
        if name in self.known_ids or name.isdigit():
            return False
        rest = words(named_exercise(name, self.exercises)[1])
        own = words(self.assignment)
        return bool(words(name)) and all(
            word in own or _PART.fullmatch(word) or is_version_word(word) for word in rest
        )

    def owner(self, entry: Entry) -> str:
        """Whose it is, if each student has their own: `mira.zip` and `mira_td0_update.py`."""
        if entry.kind == "folder":
            return entry.name
        stem = split_name(entry.name).stem
        if stem in self.known_ids:
            return stem
        return named_exercise(re.sub(r" \(\d+\)\Z", "", stem), self.exercises)[1]

    def defined_in(self, entry: Entry) -> set[str]:
        role = split_name(entry.name).role
        data = peek(entry, SIZE_LIMITS[role]) if role in ("code", "notebook") else b""
        return {exercise for exercise in self.exercises if f"def {exercise}(".encode() in data}


def is_bundle(entry: Entry) -> bool:
    """A link counts, so that its student is told of the refusal and is not passed over."""
    role = split_name(entry.name).role
    return entry.kind in ("folder", "link") or role in ("zip", "archive")


def is_code(entry: Entry) -> bool:
    return entry.kind != "folder" and split_name(entry.name).role in ("code", "notebook")


def _is_module(entry: Entry, expected: Expected) -> bool:
    """Whether it is code that is named after an exercise, and after no student."""
    return is_code(entry) and not expected.owner(entry)


def holds_several_students(entries: Sequence[Entry], expected: Expected) -> bool:
    owners = {expected.owner(entry) for entry in entries if is_bundle(entry) or is_code(entry)}
    if sum(owner in expected.known_ids for owner in owners) > 1:
        return True
    people = [entry for entry in entries if not expected.names_a_part(expected.owner(entry))]
    modules = sum(_is_module(entry, expected) for entry in entries)
    # Zips are not opened here. A few of them beside the modules are that student's own.
    bundles = list(filter(is_bundle, people))
    if len(bundles) <= modules:
        bundles = [entry for entry in bundles if entry.kind == "folder"]
    if _has_two(expected.owner(entry) for entry in bundles if holds_answers(entry, expected)):
        return True
    if modules:
        return False
    # One student's files hold different exercises; those of two students hold the same.
    seen: dict[str, str] = {}
    for entry in filter(is_code, people):
        owner = " ".join(
            word
            for word in words(expected.owner(entry))
            if word.isdigit() or not is_version_word(word)
        )
        if any(seen.setdefault(name, owner) != owner for name in expected.defined_in(entry)):
            return True
    return False


def is_one_students_project(entries: Sequence[Entry], expected: Expected) -> bool:
    """Given that these are not several students' answers."""
    people = [
        entry
        for entry in entries
        if is_bundle(entry) and not expected.names_a_part(expected.owner(entry))
    ]
    if any(expected.owner(entry) in expected.known_ids for entry in people):
        return False
    return not people or any(is_answer(entry, expected) for entry in entries)


def is_answer(entry: Entry, expected: Expected) -> bool:
    return _is_module(entry, expected) or bool(expected.defined_in(entry))


def holds_answers(entry: Entry, expected: Expected) -> bool:
    """Of a bundle. A zip is taken on trust."""
    if entry.kind != "folder":
        return True
    files = islice(Walker(Remarks()).files([("", entry)]), _FILES_LOOKED_AT)
    return any(file.role == "zip" or is_answer(file.entry, expected) for file in files)


def _has_two(owners: Iterator[str]) -> bool:
    first = next(owners, None)
    return any(owner != first for owner in owners)


def read_class(folder: Entry, entries: Sequence[Entry], expected: Expected) -> Download:
    folders = [entry for entry in entries if entry.kind == "folder"]
    # Among folders, a loose script is more likely the staff's than a student's.
    loose = sum(is_code(entry) and not _is_module(entry, expected) for entry in entries)
    mostly_files = loose > sum(map(is_bundle, entries))
    owners = [expected.owner(entry) for entry in entries]
    students = {
        owner
        for entry, owner in zip(entries, owners, strict=True)
        if is_bundle(entry)
        or owner in expected.known_ids
        or (is_code(entry) and (mostly_files or expected.defined_in(entry)))
    } - {"", ".."}
    layout, logins = Layout.FOLDERS if folders else Layout.FILES, {}
    if git.are_clones(folders):
        names = [entry.name for entry in folders]
        layout, logins = Layout.GIT, git.logins(names, folder.name, expected.known_ids)
    pieces = [
        Piece(
            entry,
            Submission(owner, keys=(logins[owner],) if owner in logins else ()),
            "" if entry.kind == "folder" else entry.name,
        )
        for entry, owner in zip(entries, owners, strict=True)
        if owner in students
    ]
    return gather(layout, entries, pieces)
