"""The whole job for one student: run, judge and diagnose each exercise."""

from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import replace

from .child import MAX_PRINTED
from .diagnose import Diagnosis, diagnose
from .outputs import Raised, clean
from .patterns import malformation
from .process import Launcher, Stopped
from .results import CheckResult, ExerciseResult, Status
from .run import Attempt, CheckRun, Runner
from .score import check_result, score_checks, total
from .show import traceback_text
from .suite import Check, Exercise, Suite
from .timer import OutOfTime
from .work import Work

_WORST_FIRST: tuple[Status, ...] = ("timeout", "out_of_memory", "crashed")


def grade_work(
    suite: Suite, work: Work, launcher: Launcher, only: Collection[str] | None = None
) -> list[ExerciseResult]:
    return list(grade_each(suite, work, launcher, only))


def grade_each(
    suite: Suite, work: Work, launcher: Launcher, only: Collection[str] | None = None
) -> Iterator[ExerciseResult]:
    with closing(Runner(suite, work, launcher)) as runner:
        for exercise in suite.exercises:
            if only is None or exercise.name in only:
                yield grade_exercise(exercise, work, runner)


def without_running(exercise: Exercise, status: Status, message: str) -> ExerciseResult:
    checks = [check_result(check, status) for check in exercise.checks]
    return ExerciseResult(exercise.name, status, 0.0, exercise.points, message, checks)


def grade_exercise(exercise: Exercise, work: Work, runner: Runner) -> ExerciseResult:
    name = exercise.name
    if name not in work.entries:
        return without_running(exercise, "missing", f"No file defines `{name}`.")
    file = clean(work.origins.get(work.entries[name], work.entries[name]))
    attempt = runner.run(name, exercise.checks)
    if attempt.runs:
        result = _from_runs(exercise, work, attempt, runner)
    else:
        result = _not_loaded(exercise, work, attempt, file)
        result = replace(result, loaded=result.status == "missing")
    printed = (
        clean(attempt.printed.decode(errors="replace"), MAX_PRINTED) if attempt.printed else ""
    )
    return replace(result, file=file, notes=_notes(attempt, work), printed=printed)


def _not_loaded(exercise: Exercise, work: Work, attempt: Attempt, file: str) -> ExerciseResult:
    error = attempt.load_error
    if isinstance(error, Stopped):
        return without_running(
            exercise, error.status, f"{file} could not be loaded. {error.reason}"
        )
    error = error or next(reversed(attempt.forgiven), None)
    if error is None:
        return without_running(exercise, "missing", f"{file} does not define `{exercise.name}`.")
    result = without_running(
        exercise, "crashed", f"`{exercise.name}` could not be loaded from {file}: {error}"
    )
    return replace(result, traceback=traceback_text(error, work.files, work.origins))


def _from_runs(exercise: Exercise, work: Work, attempt: Attempt, runner: Runner) -> ExerciseResult:
    name, points = exercise.name, exercise.points
    checks = score_checks(exercise, attempt)
    score = total(exercise, checks)
    if attempt.right:
        return ExerciseResult(name, "passed", score, points, "All checks passed.", checks)
    statuses = {check.status for check in checks}
    if statuses == {"not_attempted"}:
        return without_running(exercise, "not_attempted", "Not attempted yet.")

    def run_alone(check: Check) -> CheckRun | None:
        return next(iter(runner.run_afresh(name, [check]).runs), None)

    diagnosis = diagnose(exercise, attempt, run_alone)
    status: Status = next((each for each in _WORST_FIRST if each in statuses), "failed")
    outputs = [diagnosis.output, *(output for run in attempt.runs for output in run.outputs)]
    error = next((output for output in outputs if isinstance(output, Raised)), None)
    return ExerciseResult(
        name,
        status,
        score,
        points,
        _message(status, attempt, checks, diagnosis, error),
        checks,
        diagnosis.mistakes,
        diagnosis.pattern,
        diagnosis.counterexample,
        traceback_text(error, work.files, work.origins) if error and error.frames else None,
        behaviour=diagnosis.behaviour,
    )


def _message(
    status: Status,
    attempt: Attempt,
    checks: list[CheckResult],
    diagnosis: Diagnosis,
    error: Raised | None,
) -> str:
    stops = [run.stopped for run in attempt.runs if run.stopped and run.stopped.status == status]
    failed = sum(check.status != "passed" for check in checks)
    message = f"{failed} of {len(checks)} checks failed."
    if stops:
        message = stops[0].reason
    elif error and error.kind == SystemExit.__name__:
        message = "Your code called `sys.exit` or `exit` instead of returning."
    elif error and error.kind == RecursionError.__name__:
        message = "Your code recursed too deeply (RecursionError). Does the recursion end?"
    elif error:
        message = f"Your code raised {error}"
        lacking = [each for each in attempt.forgiven if each.kind == ModuleNotFoundError.__name__]
        if error.kind == NameError.__name__ and lacking:
            message += f", after an import had failed: {lacking[0].text}."
    elif diagnosis.case and (malformed := malformation(diagnosis.case, diagnosis.output)):
        message = f"{message[:-1]}: {malformed}."
    if any(check.status == "passed" and check.score < check.max_score for check in checks):
        message += (
            "" if message.endswith((".", "?")) else "."
        ) + " The checks that passed earn nothing yet, as almost no other case is right."
    return message


def _notes(attempt: Attempt, work: Work) -> list[str]:
    notes = []
    if attempt.skipped_stray_code and attempt.runs:
        notes.append(
            "Code outside your functions stopped the whole program, so only the definitions "
            "were loaded."
        )
    for failure in attempt.forgiven:
        file, line, _ = next(iter(failure.frames), ("", 0, ""))
        where = f"Line {line} of {work.origins.get(file, file)}" if file else "A line"
        what = "ran too long" if failure.kind == OutOfTime.__name__ else f"failed ({failure})"
        notes.append(clean(f"{where}, outside any function, {what} and was skipped."))
    return notes
