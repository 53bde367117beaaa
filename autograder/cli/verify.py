"""`autograder verify`."""

import os
from pathlib import Path

import click

from ..errors import InputError
from ..files import write_atomically
from ..machine import usable_cores
from . import course_option, jobs_option


@click.command()
@click.argument("assignment", required=False)
@course_option
@click.option("--exercise", multiple=True, metavar="NAME", help="Only this one. May be repeated.")
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the results as JUnit XML.",
)
@jobs_option
@click.option("--write-stubs", is_flag=True, help="First make the stubs anew from the solutions.")
def verify(
    assignment: str | None,
    course: Path | None,
    exercise: tuple[str, ...],
    junit: Path | None,
    jobs: int | None,
    write_stubs: bool,
) -> None:
    """Test the reference solutions, and the checks themselves.

    Right answers must get full marks and idle ones none; known mistakes must be named, and
    mutants of the references caught. Without ASSIGNMENT, the whole course is verified.

    Exits with 0 if all is well, 1 if something failed, and 2 if a file is missing or broken.
    """
    # The cores are for trials. This must be said before NumPy is loaded.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from ..course import find_course
    from ..verify import report
    from ..verify.run import choose, verify_assignment

    found = find_course(course)
    chosen = choose(found, assignment, exercise)
    click.echo(f"Verifying {', '.join(chosen)} in {found.root}")
    results = {}
    for name in chosen:
        results[name] = verify_assignment(
            found, name, exercise, jobs or usable_cores(), write_stubs
        )
        click.echo("\n".join(report.text_lines(name, results[name])))
    if junit is not None:
        try:
            write_atomically(junit, report.junit_xml(results))
        except OSError as error:
            raise InputError(f"{junit}: {error.strerror}") from error
    findings = [finding for each in results.values() for finding in each]
    failed = report.problems(findings)
    click.echo(f"{len(findings) - len(failed)} passed, {len(failed)} failed.")
    if failed:
        unusable = any(finding.outcome.unusable for finding in failed)
        raise SystemExit(InputError.exit_code if unusable else 1)
