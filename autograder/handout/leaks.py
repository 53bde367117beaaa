"""Inspect the very bytes that a handout is about to be made of."""

import base64
import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ..course import Assignment
from ..course.imports import PACKAGE
from ..errors import InputError
from ..runtime.suite import Suite
from .staff_only import Passage, secrets_of

_UNREADABLE = (".pyc", ".pyo", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".7z", ".rar")
# What an image or another binary file holds of text.
_LEGIBLE = re.compile(r"[^\ufffd\x01-\x08\x0e-\x1f]{8,}")
_BASE64 = re.compile(r"[A-Za-z0-9+/]{40,}={0,2}")
_ESCAPED_BREAK = re.compile(r'\\[nrt](?:",\s*")?')
_TRAILING_COMMENT = re.compile(r"(?m)^[ \t]*# .*$|[ \t]+# .*$")
_PIECE, _OVERLAP = 200_000, 20_000
# A shorter one turns up by chance, and so tells nothing.
_SHORTEST_SEED = 8


def refuse_leaks(files: Mapping[str, bytes], assignment: Assignment, suite: Suite) -> None:
    if leaks := list(dict.fromkeys(_leaks(files, assignment, suite))):
        listed = "".join(f"\n  {leak}" for leak in leaks)
        raise InputError(f"Nothing was written, as the handout would give away secrets:{listed}")


def _leaks(files: Mapping[str, bytes], assignment: Assignment, suite: Suite) -> Iterator[str]:
    secrets, seed = secrets_of(assignment, suite), assignment.course.seed
    for name, content in _unpacked(files):
        if name.lower().endswith(_UNREADABLE):
            yield f"{name} is compiled or packed, and cannot be inspected"
        if _holds_hidden_checks(content):
            yield f"{name} holds hidden checks"
            continue
        is_ours = name.startswith(f"{PACKAGE}/")
        for text in _readings(content, plain=is_ours):
            if len(seed) >= _SHORTEST_SEED and seed in text:
                yield f"{name} holds the course's seed"
            if is_ours and not name.endswith(".py"):
                continue
            for passage in _passages(text):
                applicable = (s for s in secrets if not (is_ours and s.only_in_course_files))
                if secret := next((each for each in applicable if each.is_in(passage)), None):
                    yield f"{name} holds {secret.description}"


def _passages(text: str) -> Iterator[Passage]:
    """Overlapping pieces, so that a large data file needs no more memory than a small one."""
    for start in range(0, len(text), _PIECE):
        yield Passage.of(text[start : start + _PIECE + _OVERLAP])


def _unpacked(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, content in files.items():
        yield name, content
        if content.startswith(b"PK\3\4"):
            try:
                with zipfile.ZipFile(io.BytesIO(content)) as archive:
                    inner = {f"{name}/{each}": archive.read(each) for each in archive.namelist()}
            except (zipfile.BadZipFile, RuntimeError) as error:
                raise InputError(f"{name} cannot be inspected for secrets: {error}") from error
            yield from _unpacked(inner)


def _readings(content: bytes, plain: bool) -> set[str]:
    """The file as text; and as it reads out of UTF-16, a string, a notebook, a page or base64."""
    text = content.decode(errors="replace").replace("\0", "")
    texts = {"\n".join(_LEGIBLE.findall(text))}
    if not plain:
        (text,) = texts
        texts.add(html.unescape(_ESCAPED_BREAK.sub("\n", text)))
        for encoded in _BASE64.findall(text):
            with suppress(ValueError):
                texts.add(base64.b64decode(encoded).decode())
    return texts | {_TRAILING_COMMENT.sub("", text) for text in texts}


def _holds_hidden_checks(content: bytes) -> bool:
    try:
        suite = Suite.from_bytes(content)
    except (ValueError, TypeError):
        return False
    return bool(suite.key) or any(
        not all(check.public for check in exercise.checks)
        or exercise.catalogue.singles.shape[1] > len(exercise.cases)
        for exercise in suite.exercises
    )
