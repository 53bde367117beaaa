"""The student's check, against pytest on the same public cases."""

import shutil
import sys

from autograder.course import bundled_course
from autograder.suite import load_suite

from . import rivals
from .measuring import AUTOGRADER, measure, median, row


def main(folder, _):
    td = bundled_course().assignment("td")
    suite = load_suite(td)
    handout = folder / "handout"
    measure([*AUTOGRADER, "release", "td", "--out", handout])
    plain = folder / "plain"
    plain.mkdir()
    for name in td.settings.exercises:
        shutil.copy(td.reference_file(name), handout)
        shutil.copy(td.reference_file(name), plain)
    tests = rivals.write_tests(suite.public(), folder / "public")
    ours = median(15, lambda: measure([sys.executable, "check.py"], cwd=handout))
    theirs = median(15, lambda: rivals.one_pytest(tests, plain))
    row("python check.py", f"{ours.wall:.3f} s")
    row("pytest on the same public cases", f"{theirs.wall:.3f} s {theirs.wall / ours.wall:.1f}x")
