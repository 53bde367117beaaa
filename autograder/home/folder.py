"""A handout on disk: its public suite, and the student's own files in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..runtime.suite import Exercise, Suite
from ..runtime.work import Work

SUITE_FILE = "autograder/public.suite"
ANSWERS_FILE = "answers.md"
EXPERIMENTS_FILE = "experiments.py"
TOOL_FILES = ("check.py", "test_public.py", "conftest.py", "pytest.ini")
NO_ANSWER = "YOUR ANSWER HERE"

# A course's limit is ten times what right answers need; nobody should wait that long for a loop.
_SHARE_OF_LIMIT, _MIN_SECONDS = 0.4, 2.0
_IMPORTED = re.compile(rb"^\s*(?:from|import)\s+(\w+)", re.MULTILINE)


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
        """The student's modules, and the folders that those import."""
        ours = {*TOOL_FILES, EXPERIMENTS_FILE, *self.suite.given}
        files = {name: code for name, code in self._read("*.py") if name not in ours}
        imported = {name.decode() for code in files.values() for name in _IMPORTED.findall(code)}
        for package in sorted(imported - {"autograder"}):
            if (self.folder / package).is_dir():
                files.update(self._read(f"{package}/**/*.py"))
        return Work(files, {name: f"{name}.py" for name in self.names if f"{name}.py" in files})

    def _read(self, pattern: str) -> Iterator[tuple[str, bytes]]:
        for path in sorted(self.folder.glob(pattern)):
            # Editors and macOS leave locks and companions whose names start with a dot.
            if path.is_file() and not path.name.startswith("."):
                yield path.relative_to(self.folder).as_posix(), path.read_bytes()


def find_exercise(suite: Suite, name: str) -> Exercise:
    for exercise in suite.exercises:
        if exercise.name == name:
            return exercise
    names = ", ".join(exercise.name for exercise in suite.exercises)
    raise InputError(f"There is no exercise called {name!r}. The exercises are: {names}.")
