"""`autograder gradescope`."""

from pathlib import Path

import click

from ..errors import InputError
from ..files import write_atomically
from . import announce_build, course_option


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE.zip",
    help="Where to write it.",
)
@click.option(
    "--container-mb",
    type=click.IntRange(min=768),
    default=768,
    show_default=True,
    metavar="MB",
    help="The container's memory, as chosen in Gradescope.",
)
@click.option(
    "--with",
    "packages",
    multiple=True,
    metavar="PACKAGE",
    help="A package beside NumPy that students may import, such as scipy. May be repeated.",
)
@course_option
def gradescope(
    name: str, out: Path, container_mb: int, packages: tuple[str, ...], course: Path | None
) -> None:
    """Write a Gradescope autograder.

    The zip holds the hidden checks: keep it from students.
    """
    from ..course import find_course
    from ..platforms.gradescope.bundle import bundle
    from ..suite import load_suite

    if out.suffix.lower() != ".zip":
        raise InputError(f"{out} must end in .zip.")
    assignment = find_course(course).assignment(name)
    if out.resolve().is_relative_to(assignment.folder.parent):
        raise InputError(f"{out} is among the files that students get. Choose another folder.")
    suite = load_suite(assignment, on_build=announce_build)
    try:
        write_atomically(out, bundle(assignment, suite, container_mb, packages), private=True)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from error
    settings = assignment.settings
    click.echo(f"Wrote {out}. It holds the hidden checks: keep it from students.")
    click.echo(
        f"In Gradescope, set the autograder's points to {sum(settings.exercises.values()):g}, "
        "and upload it with the base image Ubuntu 22.04."
    )
    if settings.questions:
        listed = ", ".join(f"{key} ({each.points:g})" for key, each in settings.questions.items())
        click.echo(f"Enable manual grading, and add these questions to the outline: {listed}.")
