"""One exercise, with all that it takes to put a program to its checks."""

from collections.abc import Callable, Sequence
from contextlib import closing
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


@dataclass(frozen=True)
class Bench:
    assignment: Assignment
    suite: Suite
    exercise: Exercise
    launcher: Launcher

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def spec(self) -> authoring.Exercise:
        return programs.loaded(str(self.assignment.course.root), self.assignment.name, self.name)

    def program(self, make: Callable[..., authoring.Function], *args: Any) -> str:
        return programs.module(self.assignment, self.name, make, *args)

    def grade(self, source: str) -> ExerciseResult:
        return grade_work(self.suite, self._work(source), self.launcher, [self.name])[0]

    def runner(self, source: str) -> closing[Runner]:
        return closing(Runner(self.suite, self._work(source), self.launcher))

    def run_until_wrong(
        self, source: str, seconds: float, checks: Sequence[Check] | None = None
    ) -> Attempt:
        with self.runner(source) as runner:
            return runner.run_until_wrong(self.name, checks or self.exercise.checks, seconds)

    @cached_property
    def short_seconds(self) -> float:
        """For mutants, which often hang: a tenth of the limit, if that is ample on this machine."""
        short = self.suite.seconds / 10
        ample = self.run_until_wrong(self.assignment.reference(self.name), short / 3).right
        return short if ample else self.suite.seconds

    def _work(self, source: str) -> Work:
        return Work.from_modules({self.name: source})


@dataclass(frozen=True)
class Trial:
    """One thing to try, in any process: `test(bench, *args)`."""

    topic: str
    subject: str
    test: Callable[..., Outcome]
    args: tuple[Any, ...] = ()
