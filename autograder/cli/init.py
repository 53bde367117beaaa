"""`autograder init`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Copy the bundled course to DIR, to edit.

    The copy has its own secret seed, so its hidden cases are not the published ones, and a GitHub
    Actions workflow that runs `verify`. Nothing is overwritten.
    """
    from ..course import bundled_course
    from ..course.scaffold import WORKFLOW, copy_course, installed_from

    course, source = bundled_course(), installed_from()
    copy_course(course, folder, source)
    click.echo(f"Copied {', '.join(course.names)} to {folder}, with a new secret seed.")
    click.echo("It holds the solutions, so keep it private. Next, run `autograder verify` in it.")
    if not source or "file:" in source:
        click.echo(
            f"For CI, set AUTOGRADER_SOURCE in {folder / WORKFLOW} to a copy of td-autograder "
            "that GitHub can reach."
        )
