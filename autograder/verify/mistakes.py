"""Each known mistake loses marks, shows at home, and is called by its own name."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ..authoring import Unpredictable
from ..runtime.diagnose import Evidence
from ..runtime.outputs import Raised
from ..runtime.run import Attempt, CheckRun
from ..runtime.suite import Exercise
from . import programs
from .bench import Bench, Trial
from .findings import Outcome


def slip_trials(bench: Bench) -> Iterator[Trial]:
    for index, slip in enumerate(bench.spec.slips):
        for form in range(len(slip.forms)):
            subject = f"{slip.id}, form {form + 1}" if len(slip.forms) > 1 else slip.id
            source = bench.program(programs.slip, index, form)
            yield Trial("mistakes", subject, _is_recognised, (slip.id, source), source)


def exposing_checks(attempt: Attempt) -> frozenset[str]:
    """Any check at all objects to a crash or to None, so those prove nothing about it."""
    return frozenset(
        run.check.name
        for run in attempt.runs
        for output, verdict in zip(run.outputs, run.verdicts, strict=True)
        if verdict is not True and not isinstance(output, Raised | None)
    )


def _is_recognised(bench: Bench, own: str, source: str) -> Outcome:
    attempt = bench.run_all(source)
    return Outcome(_problem(bench.exercise, own, attempt), exposing_checks(attempt))


def _problem(exercise: Exercise, own: str, attempt: Attempt) -> str | None:
    if not attempt.runs:
        return f"It could not be loaded: {attempt.load_error or attempt.forgiven[-1]}"
    failed = [run.check for run in attempt.runs if _surely_fails(run)]
    if not failed:
        return "It gets full marks. Add a case that exposes it, or remove it if it is right."
    if not any(check.public for check in failed):
        return (
            "It passes every public check, so a student would see no failure at home. "
            f"Add a public case like those of: {', '.join(check.name for check in failed)}."
        )
    named = _names(exercise, attempt)
    if named - {own}:
        return f"It is diagnosed as {', '.join(sorted(named))}."
    if not named:
        return f"It is not diagnosed. {_why_unnamed(exercise, own, attempt)}"
    at_home = Attempt([run for run in attempt.runs if run.check.public])
    if others := _names(_handout(exercise), at_home) - {own}:
        return f"On the public checks alone it is diagnosed as {', '.join(sorted(others))}."
    return None


def _surely_fails(run: CheckRun) -> bool:
    return run.stopped is not None or any(
        verdict is not True
        and not (isinstance(output, Raised) and output.kind == Unpredictable.__name__)
        for output, verdict in zip(run.outputs, run.verdicts, strict=True)
    )


def _names(exercise: Exercise, attempt: Attempt) -> set[str]:
    return {mistake.id for mistake in Evidence(exercise, attempt).mistakes}


@cache
def _handout(exercise: Exercise) -> Exercise:
    return exercise.public()


def _why_unnamed(exercise: Exercise, own: str, attempt: Attempt) -> str:
    if stops := [run.stopped.reason for run in attempt.runs if run.stopped]:
        return stops[0]
    catalogue = exercise.catalogue
    ids, rows = np.array(catalogue.single_ids), catalogue.singles
    alike = {
        str(other)
        for row in rows[ids == own]
        if not np.isnan(row).all()
        for other in ids[(np.isclose(rows, row, 1e-6, 1e-6) | np.isnan(rows)).all(axis=1)]
    } - {own, ""}
    if alike:
        return (
            f"It behaves like {', '.join(sorted(alike))}. Merge them, or add a case to part them."
        )
    return "Either another slip comes too near it, or no judge or explain hook gives its id."
