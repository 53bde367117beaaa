"""Verdicts under many course seeds: `python -m tests.benchmarks.seeds ASSIGNMENT SEEDS`."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from autograder.course import bundled_course
from autograder.runtime.local import LocalLauncher
from autograder.suite import load_suite
from tests.seeds import misjudged, rejected


def under(name, right_only, each, number):
    suite = load_suite(bundled_course().assignment(name))
    with LocalLauncher(suite.preload, suite.memory_mb) as launcher:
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
