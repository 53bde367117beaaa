"""The `autograder` command. Each subcommand imports what it needs only when it runs."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ..errors import GraderFault, InputError

COMMANDS = ("demo", "grade", "verify", "release", "init", "nbgrader", "gradescope")

course_option = click.option(
    "--course",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The course. Default: the current folder if it is one, else the bundled course.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Default: one for each core."
)
timezone_option = click.option("--timezone", metavar="ZONE", help="Such as America/New_York.")
late_penalty_option = click.option(
    "--late-penalty", metavar="PERCENT", help="For each started day, such as 10%."
)
no_sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run code that you trust unconfined."
)


def announce_build() -> None:
    click.echo("Building the checks...", err=True)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, GraderFault) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(error.exit_code)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="td-autograder")
def main() -> None:
    """Grade programming assignments: exact verdicts, named mistakes, confined code."""
