"""One exercise, with all that it takes to put programs to its checks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .. import authoring
from ..course import Assignment
from ..runtime.grade import grade_work
from ..runtime.process import Launcher
from ..runtime.results import ExerciseResult
from ..runtime.run import Attempt, Runner
from ..runtime.suite import Check, Exercise, Suite
from ..runtime.work import Work
from . import programs
from .findings import Outcome

_SHORT_LIMITS = (0.15, 0.5, 1.5)
_ROOM = 3


@dataclass(frozen=True)
class Trial:
    """One thing to try, in any process: `test(bench, *args)`."""

    topic: str
    subject: str
    test: Callable[..., Outcome]
    args: tuple[Any, ...] = ()
    shares: str | None = None
    """The program that it runs, if that may share a child with others."""


class Bench:
    def __init__(
        self, assignment: Assignment, suite: Suite, exercise: Exercise, launcher: Launcher
    ) -> None:
        self.assignment = assignment
        self.suite = suite
        self.exercise = exercise
        self.name = exercise.name
        self.reference = assignment.reference(self.name)
        self._launcher = launcher
        self._shared: dict[str, tuple[Runner, str]] = {}

    @property
    def spec(self) -> authoring.Exercise:
        return programs.loaded(str(self.assignment.course.root), self.assignment.name, self.name)

    def program(self, make: Callable[..., authoring.Function], *args: Any) -> str:
        return programs.module(self.assignment, self.name, make, *args)

    def grade(self, source: str) -> ExerciseResult:
        """Exactly as a student's file is graded."""
        work = Work.from_modules({self.name: source})
        return grade_work(self.suite, work, self._launcher, [self.name])[0]

    @contextmanager
    def sharing(self, sources: Iterable[str]) -> Iterator[None]:
        """Run these programs in one child, as if they were one student's exercises."""
        aliases = {source: f"{self.name}_{index}" for index, source in enumerate(sources)}
        modules = {alias: f"{source}\n{alias} = {self.name}\n" for source, alias in aliases.items()}
        before = self._shared
        with closing(Runner(self.suite, Work.from_modules(modules), self._launcher)) as runner:
            self._shared = {source: (runner, alias) for source, alias in aliases.items()}
            try:
                yield
            finally:
                self._shared = before

    def run_all(self, source: str) -> Attempt:
        runner, alias = self._shared[source]
        attempt, checks = Attempt(), self.exercise.checks
        attempt.runs += runner.converse(attempt, alias, checks, max(self._ample_seconds.values()))
        finished = attempt.runs and not attempt.runs[-1].stopped
        return attempt if finished else runner.run_afresh(alias, checks)

    def run_until_wrong(
        self, source: str, checks: Sequence[Check] = (), seconds: float | None = None
    ) -> Attempt:
        """Checks are sent one by one, so that the child is free after the first wrong one."""
        runner, alias = self._shared[source]
        attempt = Attempt()
        for check in checks or self.exercise.checks:
            limit = seconds or self._ample_seconds[check]
            runs = list(runner.converse(attempt, alias, [check], limit))
            attempt.runs = attempt.runs + runs if runs else []
            if not attempt.right:
                break
        return attempt

    @cached_property
    def _ample_seconds(self) -> dict[Check, float]:
        """For programs that may hang: a limit that leaves the reference room on this machine."""
        full = self.suite.seconds

        def ample(check: Check) -> float:
            for seconds in (each for each in _SHORT_LIMITS if each < full):
                if self.run_until_wrong(self.reference, [check], seconds / _ROOM).right:
                    return seconds
            return full

        with self.sharing([self.reference]):
            return {check: ample(check) for check in self.exercise.checks}
