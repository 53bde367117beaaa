"""The public checks without a child process, for debuggers and notebooks."""

import inspect
import io
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..runtime import wire
from ..runtime.child import MAX_PRINTED, run_check
from ..runtime.grade import grade_exercise
from ..runtime.loader import Importer
from ..runtime.local import LocalLauncher
from ..runtime.outputs import Raised, clean
from ..runtime.results import ExerciseResult
from ..runtime.run import Attempt, CheckRun, Runner, read_check
from ..runtime.suite import Check, Suite
from ..runtime.work import Work
from .folder import find_exercise

Function = Callable[..., Any]

# Ctrl-C, and leaving pdb with or without pytest: these are the user's doing, not the code's.
_QUITTING = ("KeyboardInterrupt", "BdbQuit", "Exit")


class StartOfOutput(io.StringIO):
    """Drops all but the start, as a print in an update is repeated thousands of times."""

    def write(self, text: str) -> int:
        if self.tell() <= MAX_PRINTED:
            super().write(text[: MAX_PRINTED + 1])
        return len(text)


class StudentCode(Importer):
    """The student's files where they lie, so that breakpoints in them work."""

    def __init__(self, folder: Path, work: Work, seconds: float) -> None:
        self._names = {str(folder / name): name for name in work.files}
        # A handout's folder also holds the grader and often a virtual environment, whose
        # modules must be imported in the ordinary way.
        self._folders = {str(folder / each) for name in work.files for each in Path(name).parents}
        super().__init__(str(folder), seconds)
        for path in self._folders:
            sys.path_importer_cache.pop(path, None)

    def function(self, name: str) -> Function | None:
        function = getattr(self.load(f"{name}.py"), name, None)
        return function if callable(function) else None

    def forget_modules(self) -> None:
        """So that the next load starts with fresh globals, as in a new process."""
        for module, _ in self._modules.values():
            if sys.modules.get(module.__name__) is module:
                del sys.modules[module.__name__]
        self._modules.clear()

    def describe(self, error: BaseException) -> Raised:
        if type(error).__name__ in _QUITTING:
            raise error
        return super().describe(error)

    def _is_own_folder(self, path: str) -> bool:
        return path in self._folders

    def _own_file(self, path: str) -> str | None:
        return self._names.get(path)


class _LiveCode(StudentCode):
    """A function that exists already, and the file or notebook cell that defined it."""

    def __init__(self, function: Function, file: str, label: str) -> None:
        self.folder, self.failures, self._modules = "\0", [], {}
        self._function, self._names = function, {file: label}

    def function(self, name: str) -> Function:
        return self._function


class InProcessRunner(Runner):
    def __init__(self, suite: Suite, work: Work, code: StudentCode) -> None:
        super().__init__(suite, work, LocalLauncher())
        self._code = code
        self.attempts: list[Attempt] = []
        """For whoever wants to repeat a failing call under a debugger."""

    def converse(
        self, attempt: Attempt, name: str, checks: Sequence[Check], seconds: float
    ) -> Iterator[CheckRun]:
        self.attempts.append(attempt)
        self._code.forget_modules()
        try:
            function = self._code.function(name)
        except BaseException as error:
            attempt.load_error = self._code.describe(error)
            return
        attempt.forgiven = self._code.failures
        if function is None:
            return
        for check in checks:
            outputs = run_check(self._code, function, check.request, seconds)
            run = read_check(check, wire.dumps(outputs), 0, self._suite)
            yield run
            if run.stopped:
                return

    def grade(self, name: str) -> ExerciseResult:
        return grade_exercise(find_exercise(self._suite, name), self._work, self)


def check_live(suite: Suite, function: Function, name: str) -> ExerciseResult:
    code = getattr(inspect.unwrap(function), "__code__", None)
    file = code.co_filename if code else ""
    label = "your code"
    work = Work({label: "".join(linecache.getlines(file)).encode()}, {name: label})
    with redirect_stdout(StartOfOutput()) as printed:
        result = InProcessRunner(suite, work, _LiveCode(function, file, label)).grade(name)
    return replace(result, file=None, printed=clean(printed.getvalue(), MAX_PRINTED))
