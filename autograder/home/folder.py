"""A handout on disk: its public suite, and the student's own files in it."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..runtime.suite import Exercise, Suite
from ..runtime.work import Work
from .names import EXPERIMENTS_FILE, SUITE_FILE, TOOL_FILES

# A course's limit is ten times what right answers need; nobody should wait that long for a loop.
_SHARE_OF_LIMIT, _MIN_SECONDS = 0.4, 2.0
_IMPORTED = re.compile(rb"^\s*(?:from(?= +[\w.]+ +import)|import) +(\w+)", re.MULTILINE)
_QUOTED_PATH = re.compile(rb"""["'](?:\./)?(\w[\w.-]{0,80}(?:/\w[\w.-]{0,80}){0,5})/?["']""")
_MAX_DATA_BYTES = 2**20


@dataclass(frozen=True)
class Handout:
    folder: Path = Path(__file__).resolve().parents[2]

    @cached_property
    def suite(self) -> Suite:
        try:
            suite = Suite.from_bytes((self.folder / SUITE_FILE).read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(
                f"{self.folder / SUITE_FILE} is missing or damaged. "
                "Copy the folder autograder/ from a fresh handout."
            ) from error
        seconds = max(min(suite.seconds, _MIN_SECONDS), _SHARE_OF_LIMIT * suite.seconds)
        return replace(suite, seconds=seconds)

    @property
    def names(self) -> list[str]:
        return [exercise.name for exercise in self.suite.exercises]

    @cached_property
    def work(self) -> Work:
        """The student's modules, and the folders of modules and small files that those name."""
        ours = {*TOOL_FILES, EXPERIMENTS_FILE, *self.suite.given, "autograder"}
        files = {name: code for name, code in self._read("*.py") if name not in ours}
        named = _found(_IMPORTED, files) | _found(_QUOTED_PATH, files)
        for name in sorted(named - ours):
            path = self.folder / name
            if path.is_dir() and not (path / "pyvenv.cfg").exists():
                files.update(self._read(f"{name}/**/*.py"))
            elif path.is_file() and path.stat().st_size <= _MAX_DATA_BYTES:
                files[name] = path.read_bytes()
        return Work(files, {name: f"{name}.py" for name in self.names if f"{name}.py" in files})

    @property
    def other_packages(self) -> list[str]:
        """What the student imports, beyond NumPy, that grading may not have."""
        files = self.work.files
        own = {part.removesuffix(".py") for name in files for part in name.split("/")}
        there = {"numpy", "autograder", *(name.removesuffix(".py") for name in self.suite.given)}
        return sorted(_found(_IMPORTED, files) - own - there - sys.stdlib_module_names)

    def _read(self, pattern: str) -> Iterator[tuple[str, bytes]]:
        for path in sorted(self.folder.glob(pattern)):
            # Editors and macOS leave locks and companions whose names start with a dot.
            if path.is_file() and not path.name.startswith("."):
                yield path.relative_to(self.folder).as_posix(), path.read_bytes()


def _found(pattern: re.Pattern[bytes], files: dict[str, bytes]) -> set[str]:
    modules = (code for name, code in files.items() if name.endswith(".py"))
    return {name.decode() for code in modules for name in pattern.findall(code)}


def find_exercise(suite: Suite, name: str) -> Exercise:
    for exercise in suite.exercises:
        if exercise.name == name:
            return exercise
    names = ", ".join(exercise.name for exercise in suite.exercises)
    raise InputError(f"There is no exercise called {name!r}. The exercises are: {names}.")
