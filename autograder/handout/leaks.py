"""Inspect the very bytes that a handout is about to be made of."""

import base64
import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ..course import Assignment
from ..errors import InputError
from ..runtime.show import source
from ..runtime.suite import Suite
from .modules import PACKAGE
from .staff_only import Passage, secrets_of

_UNREADABLE = (".pyc", ".pyo", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".7z", ".rar")
_BASE64 = re.compile(r"[A-Za-z0-9+/]{40,}={0,2}")
_ESCAPED_BREAK = re.compile(r'\\[nrt](?:",\s*")?')
_TRAILING_COMMENT = re.compile(r"(?m)^[ \t]*# .*$|[ \t]+# .*$")
# Anything shorter turns up by chance, and so tells nothing.
_SHORTEST_SEED, _SHORTEST_CALL = 8, 40


def refuse_leaks(files: Mapping[str, bytes], assignment: Assignment, suite: Suite) -> None:
    if leaks := list(dict.fromkeys(_leaks(files, assignment, suite))):
        listed = "".join(f"\n  {leak}" for leak in leaks)
        raise InputError(f"Nothing was written, as the handout would give away secrets:{listed}")


def _leaks(files: Mapping[str, bytes], assignment: Assignment, suite: Suite) -> Iterator[str]:
    secrets, hidden_calls = secrets_of(assignment), _hidden_calls(suite)
    seed = assignment.course.seed
    for name, content in _unpacked(files):
        if name.lower().endswith(_UNREADABLE):
            yield f"{name} is compiled or packed, and cannot be inspected"
        if _holds_hidden_checks(content):
            yield f"{name} holds hidden checks"
        is_ours = name.startswith(f"{PACKAGE}/")
        for text in _readings(content, plain=is_ours):
            if len(seed) >= _SHORTEST_SEED and seed in text:
                yield f"{name} holds the course's seed"
            if is_ours and not name.endswith(".py"):
                continue
            passage = Passage.of(text)
            applicable = (each for each in secrets if not (is_ours and each.only_in_course_files))
            if secret := next((each for each in applicable if each.is_in(passage)), None):
                yield f"{name} holds {secret.description}"
            squeezed = "" if is_ours else "".join(passage.tokens)
            if exercise := next(
                (of for call, of in hidden_calls.items() if call in squeezed), None
            ):
                yield f"{name} holds a hidden case of {exercise}"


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
    texts = {content.decode(errors="replace").replace("\0", "")}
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


def _hidden_calls(suite: Suite) -> dict[str, str]:
    """The exercise for the arguments of each hidden case, written without spaces."""
    calls: dict[bool, dict[str, str]] = {True: {}, False: {}}
    for exercise in suite.exercises:
        for check in exercise.checks:
            for case in check.cases:
                written = ",".join(map(source, case.args))
                calls[check.public]["".join(Passage.of(written).tokens)] = exercise.name
    return {
        call: exercise
        for call, exercise in calls[False].items()
        if len(call) >= _SHORTEST_CALL and call not in calls[True]
    }
