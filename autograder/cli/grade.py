"""`autograder grade`."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import GraderFault
from . import course_option, jobs_option, late_penalty_option, no_sandbox_option, timezone_option

if TYPE_CHECKING:
    from ..grading.model import Options, Summary

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("assignment")
@click.argument("submissions", type=_PATH)
@click.option("--out", type=_PATH, metavar="DIR", help="Default: results/ASSIGNMENT.")
@jobs_option
@click.option("--gradebook", type=_PATH, metavar="FILE", help="An LMS export, to be filled in.")
@click.option("--column", metavar="TEXT", help="The gradebook's column, if it has several.")
@click.option("--due", metavar="DATE", help='Such as "2027-02-01 23:59".')
@timezone_option
@late_penalty_option
@click.option("--extensions", type=_PATH, metavar="FILE", help="A CSV file of later due dates.")
@click.option("--marks", type=_PATH, metavar="FILE", help="Manual marks. Default: DIR/marks.csv.")
@click.option("--forget-earlier", is_flag=True, help="Drop students whom SUBMISSIONS now lacks.")
@course_option
@no_sandbox_option
@click.option("--scheduler", metavar="ADDRESS", help="Run the code on a private Dask cluster.")
def grade(
    assignment: str,
    submissions: Path,
    out: Path | None,
    jobs: int | None,
    gradebook: Path | None,
    column: str | None,
    due: str | None,
    timezone: str | None,
    late_penalty: str | None,
    extensions: Path | None,
    marks: Path | None,
    forget_earlier: bool,
    course: Path | None,
    no_sandbox: bool,
    scheduler: str | None,
) -> None:
    """Grade a folder or zip of submissions.

    SUBMISSIONS is a download from Canvas, Moodle, Blackboard, Brightspace or Gradescope,
    nbgrader's submitted/, a folder per student, or one student's files. Run the same command
    again to regrade: only what changed is run.
    """
    tune_this_process()
    from ..course import find_course
    from ..grading.model import Options

    chosen = find_course(course).assignment(assignment)
    late = chosen.settings.late.overridden(due=due, timezone=timezone, penalty_per_day=late_penalty)
    run_and_report(
        Options(
            chosen,
            submissions,
            out or Path("results", assignment),
            jobs=jobs,
            gradebook=gradebook,
            column=column,
            late=late,
            extensions=extensions,
            marks=marks,
            confined=not no_sandbox,
            scheduler=scheduler,
            keep_earlier=not forget_earlier,
        )
    )


def tune_this_process() -> None:
    """Call before NumPy is imported."""
    # A pool of BLAS threads only slows the start, and hinders a fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all that a run allocates stays in use, so frequent collections find nothing.
    gc.set_threshold(100_000)


def run_and_report(options: "Options", run: "Callable[[Options], Summary] | None" = None) -> None:
    """Grade with progress on the terminal, and print the summary. Raises GraderFault after it.

    `run` takes the place of `grade_class`.
    """
    from dataclasses import replace

    from ..grading.pipeline import grade_class
    from ..reports.terminal import summary_text

    def announce(message: str) -> None:
        click.echo(message, err=True)

    options = replace(options, announce=announce, progress_bar=sys.stderr.isatty())
    summary = (run or grade_class)(options)
    encoding = sys.stdout.encoding
    click.echo(summary_text(summary).encode(encoding, "backslashreplace").decode(encoding))
    if summary.faults:
        raise GraderFault(
            f"{len(summary.faults)} of {len(summary.students)} submissions got no result. "
            "The others are kept: run the same command again."
        )
