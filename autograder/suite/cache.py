"""Find the frozen suite for an assignment's present content, or have it built."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..course import Assignment
from ..errors import GraderFault, InputError
from ..files import write_atomically
from ..runtime.suite import Suite
from .keys import course_digest, suite_key


def cache_folder() -> Path:
    return Path(os.environ.get("AUTOGRADER_CACHE") or user_cache_path("td-autograder")).resolve()


def load_suite(
    assignment: Assignment, keep: Path | None = None, on_build: Callable[[], object] = lambda: None
) -> Suite:
    """The suite from `keep`, else from the user's cache, else newly built.

    It is left in both. The copy that is kept with a class's results gives late work and regrades
    the same cases, even after Hypothesis or NumPy has changed how they are drawn.
    """
    digest = course_digest(assignment)
    if keep is not None and (kept := _read(keep, digest)):
        return kept[0]
    cached = cache_folder() / f"{assignment.name}-{digest}.suite"
    suite, frozen = _read(cached, digest) or _build_into(cached, assignment, digest, on_build)
    if keep is not None:
        write_atomically(keep, frozen, private=True)
    return suite


def _read(path: Path, digest: str) -> tuple[Suite, bytes] | None:
    with suppress(OSError, ValueError):
        suite = Suite.from_bytes(frozen := path.read_bytes())
        if suite.key == suite_key(digest, suite.made_with):
            return suite, frozen
    return None


def _build_into(
    cached: Path, assignment: Assignment, digest: str, on_build: Callable[[], object]
) -> tuple[Suite, bytes]:
    """A cache that cannot be written costs only time."""
    from filelock import FileLock

    on_build()
    with ExitStack() as stack:
        with suppress(OSError):
            cached.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(cached.with_suffix(".lock")))
        if built := _read(cached, digest):
            return built
        frozen = _build(assignment, digest)
        with suppress(OSError):
            write_atomically(cached, frozen, private=True)
    return Suite.from_bytes(frozen), frozen


def _build(assignment: Assignment, digest: str) -> bytes:
    """In a new interpreter: Hypothesis's draws depend on the modules that happen to be loaded."""
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "result")
        arguments = [assignment.course.root, assignment.name, digest, target]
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
