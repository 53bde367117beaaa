"""What the class got wrong: counted by score, by check, by misconception and by behaviour."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..feedback.wording import UNWRITTEN
from ..grading.model import Student
from ..grading.records import Verdict
from ..runtime.suite import Check, Exercise, Suite

_BINS = 10


class Bin(NamedTuple):
    label: str
    students: int


class PassRates(NamedTuple):
    exercise: Exercise
    passed: int
    unwritten: int
    checks: list[tuple[Check, int]]
    """How many passed each."""


@dataclass
class Group:
    """Students who are wrong in one way."""

    name: str
    students: dict[str, Student] = field(default_factory=dict)
    exercises: Counter[str] = field(default_factory=Counter)
    example: tuple[int, str, str] | None = None
    """How many mistakes it has, whose it is, and in which exercise."""

    def add(self, student: Student, exercise: str, verdict: Verdict) -> None:
        self.students[student.id] = student
        self.exercises[exercise] += 1
        # An answer with a second mistake would blur the example.
        if self.example is None or len(verdict.mistakes) < self.example[0]:
            self.example = len(verdict.mistakes), student.id, exercise


def distribution(scores: Sequence[float], most: float) -> list[Bin]:
    """Tenths of the points, and full marks apart."""
    counts = Counter(min(_BINS, int(round(score / most * _BINS, 6))) for score in scores)
    labels = [f"{most * at / _BINS:g}–" for at in range(_BINS)] + [f"{most:g}"]
    return [Bin(label, counts[at]) for at, label in enumerate(labels)]


def pass_rates(students: Sequence[Student], suite: Suite) -> Iterator[PassRates]:
    for exercise in suite.exercises:
        verdicts = [each.outline.exercises[exercise.name] for each in students if each.outline]
        failures = Counter(name for verdict in verdicts for name in verdict.failed_checks)
        yield PassRates(
            exercise,
            sum(verdict.status == "passed" for verdict in verdicts),
            sum(verdict.status in UNWRITTEN for verdict in verdicts),
            [(check, len(verdicts) - failures[check.name]) for check in exercise.checks],
        )


def misconceptions(students: Sequence[Student]) -> list[Group]:
    groups: dict[object, Group] = {}
    for student, exercise, verdict in _verdicts(students):
        for mistake in verdict.mistakes:
            groups.setdefault(mistake, Group(mistake)).add(student, exercise, verdict)
    return _ranked(groups)


def undiagnosed(students: Sequence[Student]) -> list[Group]:
    """Wrong answers that no known mistake explains, grouped by the results that they gave."""
    groups: dict[object, Group] = {}
    for student, exercise, verdict in _verdicts(students):
        # Code that never ran gave no results to compare. It is listed among the crashes.
        if not verdict.mistakes and (verdict.behaviour or verdict.status == "failed"):
            key = exercise, verdict.status, verdict.behaviour or student.id
            groups.setdefault(key, Group(exercise)).add(student, exercise, verdict)
    return _ranked(groups)


def _verdicts(students: Sequence[Student]) -> Iterator[tuple[Student, str, Verdict]]:
    for student in students:
        if student.outline:
            for exercise, verdict in student.outline.exercises.items():
                yield student, exercise, verdict


def _ranked(groups: dict[object, Group]) -> list[Group]:
    return sorted(groups.values(), key=lambda group: -len(group.students))
