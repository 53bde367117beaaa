"""`autograder demo`."""

from pathlib import Path

import click

from ..errors import InputError
from .grade import run_and_report, tune_this_process


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="results/demo",
    metavar="DIR",
    help="Default: results/demo.",
)
def demo(out: Path) -> None:
    """Make an example class, and really grade it."""
    tune_this_process()
    from ..course import bundled_course
    from ..demo.files import INPUTS, prepare
    from ..grading.folder import REPORT

    options = prepare(bundled_course().assignment("td"), out, _can_confine())
    click.echo(
        f"Made a synthetic class, with its Moodle download and gradebook, in {out / INPUTS}\n"
    )
    run_and_report(options)
    click.echo(f"\nOpen the class report in a browser:\n  {(out / REPORT).resolve().as_uri()}")


def _can_confine() -> bool:
    """The demo's code is our own, so it may run where a real class would be refused."""
    from ..sandbox import require_confinement

    try:
        require_confinement()
    except InputError:
        return False
    return True
