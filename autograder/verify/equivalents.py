"""Each mutant of a reference is caught, or is listed as equivalent with a reason."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from ..course import Assignment
from ..course.settings import read_toml
from ..errors import InputError
from .bench import Bench, Trial
from .findings import Outcome
from .mistakes import exposing_checks
from .mutants import Mutant, mutants

_Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


def read_equivalents(assignment: Assignment) -> dict[str, dict[str, str]]:
    """By exercise, then by mutant, the reason why it is a right answer."""
    path = _file(assignment)
    listed = read_toml(path, dict[str, dict[str, _Reason]]) if path.exists() else {}
    if unknown := listed.keys() - assignment.settings.exercises.keys():
        raise InputError(f"{path}: [{min(unknown)}] is not an exercise of {assignment.name}")
    return listed


def mutant_trials(bench: Bench) -> Iterator[Trial]:
    listed = read_equivalents(bench.assignment).get(bench.name, {})
    made = mutants(bench.reference)
    for mutant in made:
        if mutant.key in listed:
            yield Trial("equivalent mutants", mutant.key, _survives, (mutant,), mutant.source)
        else:
            yield Trial("mutants", mutant.key, _is_caught, (mutant,), mutant.source)
    for key in sorted(listed.keys() - {mutant.key for mutant in made}):
        yield Trial("equivalent mutants", key, _is_stale)


def fails_a_mutant(bench: Bench, name: str) -> Outcome:
    """For a check that no known mistake failed, and that no mutant got far enough to fail."""
    checks = [check for check in bench.exercise.checks if check.name == name]
    for mutant in mutants(bench.reference):
        with bench.sharing([mutant.source]):
            if exposing_checks(bench.run_until_wrong(mutant.source, checks)):
                return Outcome()
    return Outcome(
        "No known mistake and no mutant gives a result that this check rejects. "
        "Make it stricter, or add the Slip that it is there to catch."
    )


def _is_caught(bench: Bench, mutant: Mutant) -> Outcome:
    attempt = bench.run_until_wrong(mutant.source)
    if not attempt.right:
        return Outcome(exposed_by=exposing_checks(attempt))
    return Outcome(
        f"{bench.assignment.reference_file(bench.name)}:{mutant.line}: with this change it still "
        "gets full marks. Add a case that catches it. If it is a right answer, put this under "
        f"[{bench.name}] in {_file(bench.assignment)}, with the reason:\n"
        f'{json.dumps(mutant.key, ensure_ascii=False)} = ""'
    )


def _survives(bench: Bench, mutant: Mutant) -> Outcome:
    attempt = bench.run_until_wrong(mutant.source, seconds=bench.suite.seconds)
    if attempt.right:
        return Outcome()
    failure = f"fails the check {attempt.runs[-1].check.name}" if attempt.runs else "does not load"
    return Outcome(
        f"{_file(bench.assignment)} lists it as a right answer, but it {failure}. "
        "Remove the entry, or mend the check."
    )


def _is_stale(bench: Bench) -> Outcome:
    return Outcome(
        f"{_file(bench.assignment)} lists it, but the reference has no such mutant. "
        "Remove the entry."
    )


def _file(assignment: Assignment) -> Path:
    return assignment.solutions / "equivalent_mutants.toml"
