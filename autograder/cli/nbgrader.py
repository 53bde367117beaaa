"""`autograder nbgrader`."""

from functools import partial
from pathlib import Path

import click

from ..errors import InputError
from ..platforms.nbgrader import require_nbgrader
from . import (
    announce_build,
    course_option,
    jobs_option,
    late_penalty_option,
    no_sandbox_option,
    timezone_option,
)
from .grade import run_and_report, tune_this_process

_assignment = click.argument("name", metavar="ASSIGNMENT")
_folder = click.argument(
    "folder", metavar="[NBGRADER_DIR]", type=click.Path(path_type=Path), default="."
)


@click.group()
def nbgrader() -> None:
    """Work inside an nbgrader course.

    NBGRADER_DIR is the folder with nbgrader_config.py. Default: the current one.
    """


@nbgrader.command()
@_assignment
@_folder
@course_option
def install(name: str, folder: Path, course: Path | None) -> None:
    """Write an assignment into the course's source/.

    Files that you made or changed there are never replaced.
    """
    require_nbgrader()
    from ..course import find_course
    from ..platforms.nbgrader.classroom import install_assignment, open_classroom

    with open_classroom(folder, find_course(course).assignment(name)) as classroom:
        try:
            source = install_assignment(classroom, announce_build)
        except OSError as error:
            raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from error
    click.echo(f"Wrote {source}\nNext: nbgrader generate_assignment {name}")


@nbgrader.command()
@_assignment
@_folder
@jobs_option
@late_penalty_option
@timezone_option
@course_option
@no_sandbox_option
def grade(
    name: str,
    folder: Path,
    jobs: int | None,
    late_penalty: str | None,
    timezone: str | None,
    course: Path | None,
    no_sandbox: bool,
) -> None:
    """Grade submitted/, in place of `nbgrader autograde`.

    Scores, comments and late penalties go into nbgrader's gradebook. Run it again after late work
    or marking: only what changed is run, and marks given in formgrader are kept.
    """
    tune_this_process()
    require_nbgrader()
    from ..course import find_course
    from ..grading.model import Options
    from ..platforms.nbgrader.classroom import open_classroom
    from ..platforms.nbgrader.grading import grade_classroom

    assignment = find_course(course).assignment(name)
    late = assignment.settings.late.overridden(timezone=timezone, penalty_per_day=late_penalty)
    with open_classroom(folder, assignment) as classroom:
        options = Options(
            assignment, classroom.root, classroom.out, jobs, late=late, confined=not no_sandbox
        )
        run_and_report(options, partial(grade_classroom, classroom))
    click.echo(f"\nNext: mark in formgrader, then nbgrader generate_feedback {name} --force")
