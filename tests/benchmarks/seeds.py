"""Verdicts under many course seeds: `python -m tests.benchmarks.seeds ASSIGNMENT SEEDS`."""

import multiprocessing
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial

import click

from autograder.course import bundled_course
from autograder.course.code import load_exercise
from autograder.runtime.local import LocalLauncher
from autograder.runtime.run import Runner
from autograder.runtime.work import Work
from autograder.suite import load_suite
from autograder.suite.cases import freeze_check
from tests.seeds import misjudged, programs


def rejected(suite, number, each, launcher):
    """Those that fail a hidden check, of `each` right answers to every exercise, taken in turn.

    Public checks do not depend on the seed.
    """
    course = bundled_course()
    vars(course)["seed"] = f"seed {number}"
    assignment = course.assignment(suite.assignment)
    for name in assignment.settings.exercises:
        spec = load_exercise(assignment, name)
        hidden = [check for check in spec.checks if not check.public]
        checks = [freeze_check(assignment, name, spec, check, 1.0, set())[0] for check in hidden]
        right = deque(programs(assignment, name, with_wrong=False))
        right.rotate(number * each)
        for label, source, _ in list(right)[:each]:
            with closing(Runner(suite, Work.from_modules({name: source}), launcher)) as runner:
                if not runner.run_until_wrong(name, checks, suite.seconds).right:
                    yield label


def under(name, right_only, each, number):
    suite = load_suite(bundled_course().assignment(name))
    with LocalLauncher(suite.driver_modules, suite.memory_mb) as launcher:
        if right_only:
            return list(rejected(suite, number, each, launcher))
        return misjudged(suite, f"seed {number}", launcher)


@click.command()
@click.argument("assignment")
@click.argument("seeds", type=int)
@click.option("--right-only", is_flag=True, help="Leave the wrong answers out.")
@click.option("--each", default=3, help="With --right-only: answers for each exercise and seed.")
@click.option("--jobs", type=int)
def main(assignment, seeds, right_only, each, jobs):
    load_suite(bundled_course().assignment(assignment))
    total = 0
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        verdicts = pool.map(partial(under, assignment, right_only, each), range(seeds))
        for number, wrong in enumerate(verdicts):
            total += len(wrong)
            print(f"seed {number}: {', '.join(wrong) or 'every verdict is right'}", flush=True)
    print(f"{total} wrong verdicts under {seeds} seeds")
    raise SystemExit(bool(total))


if __name__ == "__main__":
    main()
