"""What grading says about one exercise of one student. All text in it is bounded and printable."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from .suite import Mistake

Status = Literal[
    "passed", "failed", "crashed", "timeout", "out_of_memory", "not_attempted", "missing"
]


@dataclass(frozen=True)
class Entry:
    """One entry of a counterexample's table."""

    index: tuple[int, ...]
    expected: str
    got: str
    differs: bool


@dataclass(frozen=True)
class Counterexample:
    call: str
    """A Python expression, given `np`, the student's function and `setup`."""
    expected: str
    got: str
    setup: str = ""
    only_after_earlier_calls: bool = False
    entries: list[Entry] = field(default_factory=list)
    """Every entry of a small table; of a large one, the first few that differ."""
    arguments: list[tuple[str, str]] = field(default_factory=list)
    """Each parameter's name and value."""


@dataclass(frozen=True)
class CheckResult:
    name: str
    title: str
    public: bool
    status: Status
    score: float
    max_score: float
    picture: str | None = None
    """SVG that the grader drew from the student's numbers."""


@dataclass(frozen=True)
class ExerciseResult:
    name: str
    status: Status
    score: float
    max_score: float
    message: str
    """What happened, in a sentence or two."""
    checks: list[CheckResult]
    mistakes: list[Mistake] = field(default_factory=list)
    pattern: str | None = None
    counterexample: Counterexample | None = None
    traceback: str | None = None
    """The student's own frames."""
    file: str | None = None
    """The file that was graded, as the student named it."""
    notes: list[str] = field(default_factory=list)
    """Things that cost no marks, such as top-level code that failed."""
    printed: str = ""
    """The start of what the code printed while loading and in public checks."""
    behaviour: str | None = None
    """Equal for wrong answers that gave the same results."""
    loaded: bool = True
    """False if the file is there but could not be loaded."""

    def to_json(self) -> dict[str, Any]:
        """The exercise as `results.json` holds it."""
        return {
            **{name: value for name, value in vars(self).items() if name != "printed"},
            "checks": [
                {name: value for name, value in vars(check).items() if name != "picture"}
                for check in self.checks
            ],
            "mistakes": [asdict(mistake) for mistake in self.mistakes],
            "counterexample": self.counterexample and asdict(self.counterexample),
        }
