"""Plan an assignment's trials, and share them out among the cores."""

import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from ..course import Assignment, Course
from ..course.code import blaming
from ..course.folders import SETTINGS_FILE
from ..errors import GraderFault, InputError
from ..machine import START_METHOD
from ..runtime.local import LocalLauncher
from ..runtime.startup import die_with_parent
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
_BATCH = 32
_benches: dict[str, Bench] = {}
"""A worker's own, by exercise."""


def choose(course: Course, assignment: str | None, exercises: Collection[str]) -> list[str]:
    """The assignments to verify. It is an error to choose nothing, or a name that is not there."""
    if assignment is None and not course.names:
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
    context = multiprocessing.get_context(START_METHOD)
    start = partial(_start_worker, assignment, suite.to_bytes(), os.getpid())
    pool = ProcessPoolExecutor(jobs, context, start)
    try:
        plans = dict(zip(names, pool.map(_plan, names), strict=True))
        findings = _run_all(pool, assignment, plans)
        proven = {(f.exercise, check) for f in findings for check in f.outcome.exposed_by}
        unproven: dict[str, list[Trial]] = {name: [] for name in names}
        for name, check in ((e.name, c.name) for e in suite.exercises for c in e.checks):
            if (name, check) in proven:
                findings.append(Finding(name, "checks", check, Outcome()))
            elif name in names:
                unproven[name].append(Trial("checks", check, fails_a_mutant, (check,)))
        return findings + _run_all(pool, assignment, unproven)
    except BrokenProcessPool as error:
        raise GraderFault(f"A process that was verifying {assignment.name} died.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _run_all(
    pool: ProcessPoolExecutor, assignment: Assignment, plans: Mapping[str, list[Trial]]
) -> list[Finding]:
    batches = [
        (name, plan[start : start + _BATCH])
        for name, plan in plans.items()
        for start in range(0, len(plan), _BATCH)
    ]
    findings = chain.from_iterable(pool.map(_run_batch, batches))
    total = sum(map(len, plans.values()))
    return list(tqdm(findings, assignment.name, total, leave=False, disable=None, unit=""))


def _start_worker(assignment: Assignment, frozen: bytes, parent: int) -> None:
    if sys.platform == "linux":
        die_with_parent(parent)
    # Ctrl-C is for the main process, which lets the trials in hand finish and clean up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Error models overflow and divide by zero on purpose.
    warnings.simplefilter("ignore", RuntimeWarning)
    # What the course's code prints is no part of the report.
    sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    suite = Suite.from_bytes(frozen)
    launcher = LocalLauncher(suite.preload, suite.memory_mb)
    _benches.update({e.name: Bench(assignment, suite, e, launcher) for e in suite.exercises})


def _plan(name: str) -> list[Trial]:
    bench = _benches[name]
    with blaming(bench.assignment.checks_file(name), bench.assignment.course):
        return [trial for plan in _PLANS for trial in plan(bench)]


def _run_batch(batch: tuple[str, list[Trial]]) -> list[Finding]:
    name, trials = batch
    bench = _benches[name]
    # Loaded before any child is forked, so that none has to import the course.
    assert bench.spec
    sources = [trial.shares for trial in trials if trial.shares]
    with bench.sharing([bench.reference, *sources]):
        findings = [_run(bench, trial) for trial in trials]
        limit = bench.suite.seconds
        if len(sources) < 2 or bench.run_until_wrong(bench.reference, seconds=limit).right:
            return findings
    # One of the programs has spoilt the child, say by changing a given module's table.
    return [finding for trial in trials for finding in _run_batch((name, [trial]))]


def _run(bench: Bench, trial: Trial) -> Finding:
    def test() -> Outcome:
        with blaming(bench.assignment.checks_file(bench.name), bench.assignment.course):
            return trial.test(bench, *trial.args)

    return Finding(bench.name, trial.topic, trial.subject, _outcome(test))


def _outcome(test: Callable[[], Outcome]) -> Outcome:
    try:
        return test()
    except InputError as error:
        if isinstance(error.__cause__, GraderFault):
            raise error.__cause__ from None
        return Outcome(str(error), unusable=True)
