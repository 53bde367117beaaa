"""Verdicts under many course seeds: `python -m tests.benchmarks.seeds ASSIGNMENT SEEDS`."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from autograder.course import bundled_course
from autograder.sandbox import open_launcher
from autograder.suite import load_suite
from tests.seeds import misjudged


def under(name, with_wrong, number):
    suite = load_suite(bundled_course().assignment(name))
    with open_launcher(hidden=[], preload=suite.driver_modules, memory_mb=1024) as launcher:
        return misjudged(suite, f"seed {number}", launcher, with_wrong)


@click.command()
@click.argument("assignment")
@click.argument("seeds", type=int)
@click.option("--right-only", is_flag=True, help="Leave the wrong answers out.")
@click.option("--jobs", type=int)
def main(assignment, seeds, right_only, jobs):
    load_suite(bundled_course().assignment(assignment))
    total = 0
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        for number, wrong in enumerate(
            pool.map(partial(under, assignment, not right_only), range(seeds))
        ):
            total += len(wrong)
            print(f"seed {number}: {', '.join(wrong) or 'every verdict is right'}", flush=True)
    print(f"{total} wrong verdicts under {seeds} seeds")
    raise SystemExit(bool(total))


if __name__ == "__main__":
    main()
