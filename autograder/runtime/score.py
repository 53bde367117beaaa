"""Turn what happened into statuses and points."""

from functools import cache

from .judge import property_holds
from .outputs import Raised
from .results import CheckResult, Status
from .run import Attempt, CheckRun
from .suite import Check, Exercise

_MIN_SHARE_RIGHT = 0.05


def score_checks(exercise: Exercise, attempt: Attempt) -> list[CheckResult]:
    statuses = [_status(run, lenient=True) for run in attempt.runs]
    if not attempt.right and set(statuses) == {"passed"}:
        # Every property holds, but a result is wrong: that must cost something.
        statuses = [_status(run, lenient=False) for run in attempt.runs]
    earns = attempt.right or does_some_work(exercise, attempt)
    return [
        check_result(run.check, status, earns, _picture(run))
        for run, status in zip(attempt.runs, statuses, strict=True)
    ]


def check_result(
    check: Check, status: Status, earns: bool = False, picture: str | None = None
) -> CheckResult:
    points = round(check.points, 4)
    score = points if earns and status == "passed" else 0.0
    return CheckResult(check.name, check.title, check.public, status, score, points, picture)


def total(exercise: Exercise, checks: list[CheckResult]) -> float:
    earned = sum(check.score for check in checks)
    if all(check.status == "passed" for check in checks) and not any(
        check.score < check.max_score for check in checks
    ):
        return round(sum(check.points for check in exercise.checks), 6)
    return min(round(earned, 2), max(exercise.points - 0.01, 0.0))


def does_some_work(exercise: Exercise, attempt: Attempt) -> bool:
    """Whether enough cases are right that neither doing nothing nor copying would get right."""
    all_public = all(check.public for check in exercise.checks)
    runs = [run for run in attempt.runs if all_public or not run.check.public]
    right = sum(
        case.informative and verdict is True
        for run in runs
        for case, verdict in zip(run.check.cases, run.verdicts, strict=False)
    )
    possible = sum(case.informative for run in runs for case in run.check.cases)
    return right >= max(1, _MIN_SHARE_RIGHT * possible)


def _status(run: CheckRun, lenient: bool) -> Status:
    if run.right:
        return "passed"
    if run.stopped:
        return run.stopped.status
    errors = [output.kind for output in run.outputs if isinstance(output, Raised)]
    if errors:
        unwritten = errors.count(NotImplementedError.__name__) == len(run.outputs)
        return "not_attempted" if unwritten else "crashed"
    holds = lenient and all(
        verdict is True or property_holds(case, output, run.outputs)
        for case, output, verdict in zip(run.check.cases, run.outputs, run.verdicts, strict=True)
    )
    return "passed" if holds else "failed"


def _picture(run: CheckRun) -> str | None:
    check = run.check
    if check.picture is None or run.stopped:
        return None
    if run.as_expected:
        return _reference_picture(check)
    picture: str | None = check.picture.resolve()(check.cases, run.outputs)
    return picture


@cache
def _reference_picture(check: Check) -> str | None:
    return _picture(CheckRun(check, check.expected))
