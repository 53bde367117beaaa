"""Everything that one student's page says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..runtime.results import ExerciseResult
from ..runtime.work import Work

TOTAL = "total"
"""The item that stands for the whole submission, in marks, `overrides` and `comments`."""


@dataclass(frozen=True)
class WrittenAnswer:
    name: str
    prompt: str
    answer: str
    score: float | None
    """None until it is marked."""
    max_score: float


@dataclass(frozen=True)
class Feedback:
    title: str
    """The assignment's."""
    score: float
    """The final one: after overrides and the penalty."""
    max_score: float
    exercises: Sequence[ExerciseResult]
    student_id: str = ""
    student_name: str = ""
    code: Mapping[str, str] = field(default_factory=dict)
    """By exercise, the whole file that was graded. `graded_code` makes it."""
    questions: Sequence[WrittenAnswer] = ()
    overrides: Mapping[str, float] = field(default_factory=dict)
    """Scores that staff set, by exercise or TOTAL."""
    comments: Mapping[str, str] = field(default_factory=dict)
    """From staff, by exercise, question or TOTAL."""
    penalty: float = 0.0
    penalty_reason: str = ""
    notes: Sequence[str] = ()
    """About the files that were handed in."""
    pending: bool = False
    """The score is not final. An unmarked question implies it."""
    at_home: bool = False
    """Only the public checks ran, and the score counts only them. The rest is `hidden_points`."""

    def score_of(self, result: ExerciseResult) -> tuple[float, float]:
        """The points that an exercise earned, and out of how many."""
        return self.overrides.get(result.name, result.score), listed_points(result)


def at_home(title: str, results: Sequence[ExerciseResult], work: Work) -> Feedback:
    score, possible = sum(result.score for result in results), sum(map(listed_points, results))
    return Feedback(title, score, possible, results, code=graded_code(work), at_home=True)


def hidden_points(result: ExerciseResult) -> float:
    """The points of the checks that were left out, as they are in a handout."""
    listed = sum(check.max_score for check in result.checks)
    return result.max_score - listed if result.checks and result.max_score - listed > 0.005 else 0.0


def listed_points(result: ExerciseResult) -> float:
    return result.max_score - hidden_points(result)


def graded_code(work: Work) -> dict[str, str]:
    return {
        exercise: work.files[file].decode("utf-8-sig", errors="replace")
        for exercise, file in work.entries.items()
    }
