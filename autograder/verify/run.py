"""Plan an assignment's trials, and share them out among the cores."""

import multiprocessing
import signal
import sys
import warnings
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from tqdm import tqdm

from ..course import Assignment, Course
from ..course.code import blaming
from ..course.folders import SETTINGS_FILE
from ..errors import GraderFault, InputError
from ..runtime.local import LocalLauncher
from ..runtime.suite import Suite
from ..suite import load_suite
from . import materials
from .answers import idle_trials, right_trials
from .bench import Bench, Trial
from .equivalents import fails_a_mutant, mutant_trials
from .findings import Finding, Outcome
from .mistakes import slip_trials

_PLANS = (materials.material_trials, right_trials, idle_trials, slip_trials, mutant_trials)
_WHOLE_ASSIGNMENT = {
    "the sheet": materials.sheet_is_whole,
    "the rubric": materials.rubric_is_whole,
    "the experiments": materials.experiments_name_exercises,
}
_benches: dict[str, Bench] = {}
"""A worker's own, by exercise."""


def choose(course: Course, assignment: str | None, exercises: Collection[str]) -> list[str]:
    """The assignments to verify. It is an error to choose nothing, or a name that is not there."""
    if not course.names:
        raise InputError(f"{course.root / 'assignments'} has no folder with an {SETTINGS_FILE}.")
    names = course.names if assignment is None else [assignment]
    if not exercises:
        return names
    known = {name: course.assignment(name).settings.exercises for name in names}
    every = [exercise for each in known.values() for exercise in each]
    if unknown := set(exercises) - set(every):
        raise InputError(f"{min(unknown)} is not one of the exercises: {', '.join(every)}.")
    return [name for name in names if known[name].keys() & exercises]


def verify_assignment(
    course: Course, name: str, only: Collection[str], jobs: int, write_stubs: bool
) -> list[Finding]:
    findings = []
    try:
        assignment = course.assignment(name)
        names = [each for each in assignment.settings.exercises if not only or each in only]
        if write_stubs:
            materials.write_stubs(assignment, names)
        if not only:
            findings += [
                Finding("", "files", subject, _outcome(partial(test, assignment)))
                for subject, test in _WHOLE_ASSIGNMENT.items()
            ]
        suite = load_suite(assignment, on_build=lambda: tqdm.write(f"Building {name}'s suite..."))
        findings += _verify_exercises(assignment, suite, names, jobs)
    except InputError as error:
        findings.append(Finding("", "files", "loading", Outcome(str(error), unusable=True)))
    return findings


def _verify_exercises(
    assignment: Assignment, suite: Suite, names: Sequence[str], jobs: int
) -> list[Finding]:
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (assignment, suite.to_bytes()))
    try:
        plans = zip(names, pool.map(_plan, names), strict=True)
        findings = _run_all(pool, assignment, [(name, t) for name, plan in plans for t in plan])
        proven = {(f.exercise, check) for f in findings for check in f.outcome.exposed_by}
        checks = [(e.name, c.name) for e in suite.exercises if e.name in names for c in e.checks]
        findings += [Finding(e, "checks", c, Outcome()) for e, c in checks if (e, c) in proven]
        unproven = [
            (name, Trial("checks", check, fails_a_mutant, (check,)))
            for name, check in checks
            if (name, check) not in proven
        ]
        return findings + _run_all(pool, assignment, unproven)
    except BrokenProcessPool as error:
        raise GraderFault(f"A process that was verifying {assignment.name} died.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _run_all(
    pool: ProcessPoolExecutor, assignment: Assignment, trials: list[tuple[str, Trial]]
) -> list[Finding]:
    findings = pool.map(_run, trials, chunksize=4)
    return list(tqdm(findings, assignment.name, len(trials), leave=False, disable=None, unit=""))


def _start_worker(assignment: Assignment, frozen: bytes) -> None:
    # Ctrl-C is for the main process, which lets the trials in hand finish and clean up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Error models overflow and divide by zero on purpose.
    warnings.simplefilter("ignore", RuntimeWarning)
    suite = Suite.from_bytes(frozen)
    launcher = LocalLauncher(suite.driver_modules, suite.memory_mb)
    _benches.update({e.name: Bench(assignment, suite, e, launcher) for e in suite.exercises})


def _plan(name: str) -> list[Trial]:
    bench = _benches[name]
    with blaming(bench.assignment.checks_file(name), bench.assignment.course):
        return [trial for plan in _PLANS for trial in plan(bench)]


def _run(job: tuple[str, Trial]) -> Finding:
    name, trial = job
    bench = _benches[name]

    def test() -> Outcome:
        # Loaded before any child is forked, so that none has to import the course.
        assert bench.spec
        with blaming(bench.assignment.checks_file(name), bench.assignment.course):
            return trial.test(bench, *trial.args)

    return Finding(name, trial.topic, trial.subject, _outcome(test))


def _outcome(test: Callable[[], Outcome]) -> Outcome:
    try:
        return test()
    except InputError as error:
        if isinstance(error.__cause__, GraderFault):
            raise error.__cause__ from None
        return Outcome(str(error), unusable=True)
