"""Find the frozen suite for an assignment's present content, or have it built."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..course import Assignment
from ..errors import GraderFault, InputError
from ..files import write_atomically
from ..runtime.suite import Suite

_PACKAGE = Path(__file__).resolve().parent.parent
_BUILDERS = ("authoring.py", "rl", "runtime", "suite")


def cache_folder() -> Path:
    return Path(os.environ.get("AUTOGRADER_CACHE") or user_cache_path("td-autograder")).resolve()


def content_key(assignment: Assignment) -> str:
    """A digest of all that a suite is made from, except the versions of libraries."""
    settings = assignment.settings.model_dump_json(include={"title", "exercises", "limits"})
    digest = hashlib.sha256(repr((assignment.name, settings, assignment.given())).encode())
    solutions = assignment.course.root / "solutions"
    others = set(assignment.course.names) - {assignment.name}
    staff_only = {
        assignment.solutions / name for name in ("right", "rubric.toml", "equivalent_mutants.toml")
    }
    own = [path for path in sorted(solutions.iterdir()) if path.name not in others]
    for root, paths in ((solutions, own), (_PACKAGE, [_PACKAGE / name for name in _BUILDERS])):
        for file in _files(paths, staff_only):
            digest.update(file.relative_to(root).as_posix().encode())
            digest.update(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()[:32]


def _files(paths: list[Path], skipped: set[Path]) -> Iterator[Path]:
    for path in paths:
        if path in skipped or path.name.startswith(".") or path.name == "__pycache__":
            continue
        yield from _files(sorted(path.iterdir()), skipped) if path.is_dir() else [path]


def load_suite(
    assignment: Assignment, keep: Path | None = None, on_build: Callable[[], object] = lambda: None
) -> Suite:
    """The suite from `keep`, else from the user's cache, else newly built.

    It is left in both. The copy that is kept with a class's results gives late work and regrades
    the same cases, even after Hypothesis or NumPy has changed how they are drawn.
    """
    key = content_key(assignment)
    cached = cache_folder() / f"{assignment.name}-{key}.suite"
    for path in filter(None, (keep, cached)):
        with suppress(OSError, ValueError):
            frozen = path.read_bytes()
            suite = Suite.from_bytes(frozen)
            if suite.key == key:
                break
    else:
        on_build()
        frozen, path = _build(assignment, key), cached
        suite = Suite.from_bytes(frozen)
        with suppress(OSError):  # A home folder that cannot be written costs only time.
            write_atomically(cached, frozen, private=True)
    if keep is not None and path != keep:
        write_atomically(keep, frozen, private=True)
    return suite


def _build(assignment: Assignment, key: str) -> bytes:
    """In a new interpreter: Hypothesis's draws depend on the modules that happen to be loaded."""
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "result")
        arguments = [assignment.course.root, assignment.name, key, target]
        done = subprocess.run(
            [sys.executable, "-m", "autograder.suite.build", *map(str, arguments)],
            env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode == 0:
            return target.read_bytes()
        if done.returncode == InputError.exit_code and target.exists():
            raise InputError(target.read_text(encoding="utf-8"))
        raise GraderFault(f"The suite of {assignment.name} could not be built:\n{done.stderr}")
