"""Build a suite: `python -m autograder.suite.build COURSE ASSIGNMENT DIGEST TARGET`."""

import multiprocessing
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ..course import Assignment, Course
from ..course.code import blaming, load_exercise, package_name
from ..course.imports import package_imports
from ..errors import InputError
from ..machine import usable_cores
from ..runtime.suite import Check, Exercise, Suite
from ..runtime.timer import time_limit
from .cases import freeze_check, hook
from .keys import loaded_package_files, suite_key
from .record import record_catalogue, record_contrasts, record_features

_RECORDING_SECONDS = 300


def build_suite(assignment: Assignment, course_digest: str) -> Suite:
    settings = assignment.settings
    for name in settings.exercises:
        load_exercise(assignment, name)
    _refuse_other_assignments(assignment)
    made_with = loaded_package_files()
    key = suite_key(course_digest, made_with)
    build = partial(_build_exercise, assignment)
    if sys.platform == "linux":
        with ProcessPoolExecutor(usable_cores(), multiprocessing.get_context("fork")) as pool:
            # Later exercises tend to be the longer ones, and should not be left till last.
            exercises = list(pool.map(build, reversed(settings.exercises)))[::-1]
    else:
        exercises = list(map(build, settings.exercises))
    seconds, memory_mb = settings.limits.seconds, settings.limits.memory_mb
    return Suite(
        assignment.name,
        settings.title,
        key,
        made_with,
        seconds,
        memory_mb,
        exercises,
        assignment.given(),
        _package_imports(assignment),
    )


def _package_imports(assignment: Assignment) -> list[str]:
    stubs = {f"{name}.py": assignment.stub(name).encode() for name in assignment.settings.exercises}
    sources = (assignment.given() | stubs).items()
    return sorted({module for file, source in sources for module in package_imports(source, file)})


def _refuse_other_assignments(assignment: Assignment) -> None:
    for other in set(assignment.course.names) - {assignment.name}:
        if f"{package_name(assignment.course)}.{other}" in sys.modules:
            raise InputError(
                f"{assignment.solutions}: it imports from the assignment {other}, whose changes "
                "would go unnoticed here. Move what they share to solutions/common/."
            )


def freeze_checks(assignment: Assignment, name: str) -> tuple[list[Check], list[bool]]:
    """An exercise's checks, the public ones first; and for each case, whether it is quick."""
    spec = load_exercise(assignment, name)
    per_weight = assignment.settings.exercises[name] / sum(each.weight for each in spec.checks)
    checks, quick = [], []
    public_calls: set[bytes] = set()
    for each in sorted(spec.checks, key=lambda check: not check.public):
        check, calls = freeze_check(assignment, name, spec, each, per_weight, public_calls)
        checks.append(check)
        quick += [check.public and not call.slow for call in calls]
    return checks, quick


def _build_exercise(assignment: Assignment, name: str) -> Exercise:
    spec = load_exercise(assignment, name)
    with blaming(assignment.checks_file(name), assignment.course):
        checks, quick = freeze_checks(assignment, name)
        cases = [case for check in checks for case in check.cases]
        with time_limit(_RECORDING_SECONDS):
            catalogue = record_catalogue(spec, cases, quick)
        return Exercise(
            name,
            assignment.settings.exercises[name],
            spec.parameters,
            checks,
            catalogue,
            record_features(spec, cases),
            record_contrasts(spec, cases),
            hook(spec.explain, assignment),
        )


def main(course: str, name: str, course_digest: str, target: str) -> None:
    # Error models overflow and divide by zero on purpose.
    warnings.simplefilter("ignore", RuntimeWarning)
    try:
        suite = build_suite(Course(Path(course)).assignment(name), course_digest)
    except InputError as error:
        Path(target).write_text(str(error), encoding="utf-8")
        sys.exit(error.exit_code)
    Path(target).write_bytes(suite.to_bytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
