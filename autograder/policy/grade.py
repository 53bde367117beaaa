"""One student's final grade, from the autograder's scores and everything that staff decided."""

from collections.abc import Mapping
from dataclasses import dataclass

from .lateness import Lateness
from .marks import StudentMarks
from .marks_file import LATE_PENALTY, TOTAL, UNANSWERED, Scheme


@dataclass(frozen=True, slots=True)
class Grade:
    score: float
    """After the penalty, to two decimals. While anything is pending, it is the score so far."""
    max_score: float
    items: dict[str, float | None]
    """Each exercise's and question's score. None is not marked yet, and never means zero."""
    pending: tuple[str, ...]
    """The items that the grade waits for. Unless it is empty, the grade is not final."""
    penalty: float
    """The points taken off for lateness."""
    penalty_reason: str
    """For the student. It may tell of lateness that cost nothing. Empty when on time."""
    comments: dict[str, str]
    """For the student, by item. The key `total` is about the whole submission."""
    flags: tuple[str, ...]
    """For staff only."""


def final_grade(
    scheme: Scheme,
    scores: Mapping[str, float],
    written: Mapping[str, str],
    marks: StudentMarks,
    lateness: Lateness,
) -> Grade:
    """Combine autograded `scores` by exercise with the marks for `written` answers and lateness.

    An exercise that `scores` lacks is pending, as a fault of the grader is not a zero. A mark for
    the total is final: nothing is added to it or taken off.
    """
    flags = [*marks.flags]
    items: dict[str, float | None] = {}
    for exercise in scheme.exercises:
        items[exercise] = marks.points.get(exercise, scores.get(exercise))
        if exercise in marks.points and exercise in scores:
            flags.append(f"{exercise}: {scores[exercise]:g} overridden to {items[exercise]:g}.")
    for question in scheme.questions:
        blank = not written.get(question, "").strip() and question not in marks.unsettled
        items[question] = marks.points.get(
            question, marks.points.get(UNANSWERED) if blank else None
        )

    earned = sum(score for score in items.values() if score is not None)
    pending = [item for item, score in items.items() if score is None]
    penalty, reason = lateness.percent / 100 * scheme.max_score, lateness.reason
    if TOTAL in marks.points:
        flags.append(f"Total: {earned:g} overridden to {marks.points[TOTAL]:g}.")
        earned, pending, penalty, reason = marks.points[TOTAL], [], 0.0, ""
    elif LATE_PENALTY in marks.points:
        penalty = marks.points[LATE_PENALTY]
        decision = f"set the late penalty to {penalty:g}" if penalty else "waived the late penalty"
        reason = f"{reason} The staff {decision}.".lstrip()
    elif lateness.flag:
        flags.append(lateness.flag)
    penalty = round(min(penalty, earned), 2)

    return Grade(
        score=max(0.0, round(float(earned - penalty), 2)),
        max_score=scheme.max_score,
        items=items,
        pending=tuple(dict.fromkeys([*pending, *marks.unsettled])),
        penalty=float(penalty),
        penalty_reason=reason,
        comments=dict(marks.comments),
        flags=tuple(flags),
    )
