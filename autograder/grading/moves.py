"""Which scores differ from those that the last whole run published, and why."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .model import Move, Student
from .store import Basis

Standing = dict[str, Any]

_CAUSES = ("the submission changed", "the checks changed", "the grader changed")


def standing(student: Student, basis: Basis) -> Standing:
    """All that explains a score, as JSON."""
    exercises = student.outline.exercises if student.outline else {}
    return {
        "score": student.grade.score,
        "items": student.grade.items,
        "autograded": {name: verdict.score for name, verdict in exercises.items()},
        "penalty": student.grade.penalty,
        "pending": list(student.grade.pending),
        "basis": list(basis),
    }


def find_moves(
    students: Sequence[Student], before: Mapping[str, Standing], now: Mapping[str, Standing]
) -> list[Move]:
    return [
        Move(student, old["score"], list(_reasons(old, new)))
        for student in students
        if (old := before.get(student.id)) and (new := now.get(student.id))
        if (old["score"], old["items"]) != (new["score"], new["items"])
    ]


def _reasons(old: Standing, new: Standing) -> Iterator[str]:
    changed = [c for c, a, b in zip(_CAUSES, old["basis"], new["basis"], strict=True) if a != b]
    resubmitted = old["basis"][0] != new["basis"][0]
    by_cause: dict[str, list[str]] = {}
    for item in old["items"] | new["items"]:
        was, is_now = old["items"].get(item), new["items"].get(item)
        if was == is_now:
            continue
        if (was, is_now) == (old["autograded"].get(item), new["autograded"].get(item)):
            cause = " and ".join(changed[:2]) or "it was run again"
        else:
            cause = _CAUSES[0] if resubmitted and is_now is None else "a manual mark changed"
        by_cause.setdefault(cause, []).append(f"{item} {_points(was)} to {_points(is_now)}")
    for cause, items in by_cause.items():
        yield f"{cause} ({', '.join(items)})"
    if old["penalty"] != new["penalty"]:
        yield f"the late penalty went from {old['penalty']:g} to {new['penalty']:g}"
    if _override(old) != _override(new):
        yield "a manual total changed"


def _points(score: float | None) -> str:
    return "unmarked" if score is None else f"{score:g}"


def _override(standing: Standing) -> float | None:
    computed = sum(filter(None, standing["items"].values())) - standing["penalty"]
    score: float = standing["score"]
    return score if abs(score - computed) > 0.011 else None
