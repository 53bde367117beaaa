"""Digests of all that a suite is made from, except the versions of other libraries."""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..course import Assignment

_PACKAGE = Path(__file__).resolve().parent.parent
_ONLY_FOR_VERIFY = ("right", "rubric.toml", "equivalent_mutants.toml")


def course_digest(assignment: Assignment) -> str:
    settings = assignment.settings.model_dump_json(include={"title", "exercises", "limits"})
    solutions = assignment.course.root / "solutions"
    skipped = {solutions / name for name in assignment.course.names if name != assignment.name}
    skipped |= {assignment.solutions / name for name in _ONLY_FOR_VERIFY}
    preamble = repr((assignment.name, settings, assignment.given()))
    return _digest(preamble, solutions, _files(solutions, skipped))


def suite_key(course_digest: str, package_files: list[str]) -> str:
    return _digest(course_digest, _PACKAGE, (_PACKAGE / name for name in package_files))


def loaded_package_files() -> list[str]:
    """Those modules of this package that the build has used, the bundled course apart."""
    files = [
        Path(module.__file__).resolve().relative_to(_PACKAGE).as_posix()
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] == _PACKAGE.name and module.__file__
    ]
    return sorted(files)


def _digest(preamble: str, root: Path, files: Iterable[Path]) -> str:
    digest = hashlib.sha256(preamble.encode())
    for file in files:
        digest.update(file.relative_to(root).as_posix().encode())
        digest.update(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()[:32]


def _files(folder: Path, skipped: set[Path]) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path not in skipped and not path.name.startswith((".", "__pycache__")):
            yield from _files(path, skipped) if path.is_dir() else [path]
