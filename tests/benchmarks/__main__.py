"""The benchmarks behind docs/performance.md: `python -m tests.benchmarks [PART ...]`.

Run them on a machine that is doing nothing else.
"""

import tempfile
from pathlib import Path

import click

from . import compare, home, platforms, scale, waits

PARTS = {
    part.__name__.split(".")[-1]: part.main for part in (compare, home, scale, waits, platforms)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--students", default=200, help="The size of the class in `compare`.")
def main(parts, students):
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            print(f"\n{part}")
            PARTS[part](Path(folder), students)


main()
