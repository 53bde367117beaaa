"""`autograder release`."""

from pathlib import Path

import click

from ..errors import InputError
from . import announce_build, course_option


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where to write it. Files that you made or changed there are never replaced.",
)
@click.option("--notebook", is_flag=True, help="Write a Jupyter notebook in place of modules.")
@course_option
def release(name: str, out: Path, notebook: bool, course: Path | None) -> None:
    """Write the students' handout.

    It holds the sheet, the stubs and the public checks, and needs only Python and NumPy. Nothing
    is written if a solution, a hidden case, the seed, the rubric or a mistake's code is in it.
    """
    from ..course import find_course
    from ..handout import handout_files, write_handout
    from ..suite import load_suite

    assignment = find_course(course).assignment(name)
    for folder in (assignment.folder.parent, assignment.solutions.parent):
        if out.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"{out} is inside {folder}, the course's source. Choose another folder."
            )
    suite = load_suite(assignment, on_build=announce_build)
    others = write_handout(handout_files(assignment, suite, notebook), out)
    click.echo(f"Wrote the handout for {name} to {out}")
    if others:
        click.echo(
            f"The folder also holds {', '.join(others)}, which release neither wrote nor "
            "inspected. Look at them before you publish it."
        )
