"""The job for one submission. It is the same in a local worker, on a cluster and on Gradescope."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..course import Assignment
from ..runtime.grade import grade_work, without_running
from ..runtime.results import ExerciseResult
from ..runtime.suite import Suite
from ..sandbox import open_launcher
from ..submissions import Submission, Unpacked, unpack
from ..suite import cache_folder
from .records import Record, make_record

Task = Submission | Unpacked

_MOST_SHARED = 500


@dataclass(frozen=True)
class Job:
    suite: Suite
    questions: Sequence[str]
    hidden: Sequence[Path]
    confined: bool = True

    @classmethod
    def of(
        cls, assignment: Assignment, suite: Suite, hidden: Sequence[Path], confined: bool = True
    ) -> "Job":
        """The course and the suite cache are always hidden."""
        paths = [path.resolve() for path in (assignment.course.root, cache_folder(), *hidden)]
        return cls(suite, list(assignment.settings.questions), paths, confined)

    def unpack(self, task: Task) -> Unpacked:
        if isinstance(task, Unpacked):
            return task
        exercises = [exercise.name for exercise in self.suite.exercises]
        return unpack(task, exercises, self.questions, self.suite.given)

    @contextmanager
    def grader(self) -> Iterator[Callable[[Unpacked], list[ExerciseResult]]]:
        """Opens a launcher, which warms up in the background. For one thread at a time."""
        suite = self.suite
        shared: dict[bytes, list[ExerciseResult]] = {}

        def grade(unpacked: Unpacked) -> list[ExerciseResult]:
            if refusal := unpacked.refusal:
                return [without_running(each, "missing", refusal) for each in suite.exercises]
            # Submissions that are the same to the byte, such as untouched stubs, share a run.
            key = hashlib.sha256(repr(unpacked.work).encode()).digest()
            results = shared.pop(key, None) or grade_work(suite, unpacked.work, launcher)
            shared[key] = results
            if len(shared) > _MOST_SHARED:
                del shared[next(iter(shared))]
            return results

        with open_launcher(
            hidden=self.hidden,
            preload=suite.preload,
            memory_mb=suite.memory_mb,
            confined=self.confined,
        ) as launcher:
            yield grade

    @contextmanager
    def recorder(self) -> Iterator[Callable[[Task], Record]]:
        """What a worker does with each task."""

        def record(task: Task) -> Record:
            unpacked = self.unpack(task)
            return make_record(unpacked, grade(unpacked))

        with self.grader() as grade:
            yield record
