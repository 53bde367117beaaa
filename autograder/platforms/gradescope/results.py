"""What results.json says. Before publication, students see only what the public checks found."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...course.settings import Settings
from ...feedback.text import exercise_text
from ...feedback.wording import STATUS, UNWRITTEN, headline, points
from ...policy.grade import final_grade
from ...policy.lateness import Lateness
from ...policy.marks import StudentMarks
from ...policy.marks_file import Scheme
from ...runtime.results import ExerciseResult
from ...submissions import Unpacked

Json = dict[str, Any]

_WIDTH = 100


def report(
    settings: Settings,
    unpacked: Unpacked,
    results: Sequence[ExerciseResult],
    public_results: Sequence[ExerciseResult],
    lateness: Lateness,
) -> Json:
    """`public_results` come from a run of the public checks alone, for what did not pass."""
    scheme = Scheme(settings.exercises, settings.question_points)
    scores = {result.name: result.score for result in results}
    grade = final_grade(scheme, scores, unpacked.written, StudentMarks(), lateness)
    public = {result.name: result for result in public_results}
    tests = [
        test
        for number, result in enumerate(results, start=1)
        for test in _tests(number, result, public.get(result.name, result))
    ]
    tests += [_question(name, unpacked.written.get(name)) for name in settings.questions]
    if grade.penalty:
        # It is capped at the points earned, so its size would tell of the hidden checks.
        penalty = _test("Late penalty", False, grade.penalty_reason, "after_published")
        tests.append(penalty | {"score": -grade.penalty, "max_score": 0})
    if unpacked.flags:
        tests.append(_test("For staff", False, "\n".join(unpacked.flags), "hidden"))
    hidden = sum(check.max_score for each in results for check in each.checks if not check.public)
    remarks = [
        hidden and f"Hidden checks hold {points(hidden)} points. They show once grades are out.",
        grade.penalty_reason,
        *unpacked.notes,
    ]
    return {
        "score": grade.score,
        "output": "\n".join(remark for remark in remarks if remark),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _tests(number: int, result: ExerciseResult, public: ExerciseResult) -> Iterator[Json]:
    """The first public and the first hidden failure hold the whole diagnosis."""
    explained_in: dict[bool, str] = {}
    for position, check in enumerate(result.checks, start=1):
        label, passed = f"{number}.{position}", check.status == "passed"
        known = public if check.public else result
        if passed and check.score < check.max_score:
            output = "This passed, but earns nothing until more of the exercise is right."
        elif passed:
            output = "\n".join(known.notes) if position == 1 else ""
        elif known.status == "passed":
            output = f"{STATUS[check.status].capitalize()}, but passed when it was run again."
        elif known.status in UNWRITTEN:
            output = known.message
        elif check.public in explained_in:
            output = f"{headline(known)}\nThe details are under {explained_in[check.public]}."
        else:
            explained_in[check.public] = label
            output = exercise_text(known, width=_WIDTH, heading=False, checks=False)
        if position == 1 and known.file:
            output = f"Graded: {known.file}\n\n{output}".rstrip()
        visibility = "visible" if check.public else "after_published"
        yield _test(f"{result.name}: {check.title}", passed, output, visibility) | {
            "number": label,
            "score": check.score,
            "max_score": check.max_score,
            "tags": [result.name],
        }


def _question(name: str, answer: str | None) -> Json:
    """It has no score: staff mark it in Gradescope's own outline."""
    output = f"The staff will mark this answer:\n\n{answer}" if answer else "No answer was found."
    return _test(f"{name}: written question", bool(answer), output, "visible")


def _test(name: str, passed: bool, output: str, visibility: str) -> Json:
    return {
        "name": name,
        "status": "passed" if passed else "failed",
        "output": output,
        "output_format": "text",
        "visibility": visibility,
    }
