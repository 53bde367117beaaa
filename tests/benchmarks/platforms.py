"""Notebooks, the write-back to nbgrader, and a run on Gradescope (which needs root)."""

import sys
import tempfile
from pathlib import Path

from autograder.course import bundled_course
from tests.platforms.container import OLD_KERNEL, Container
from tests.platforms.school import School, filled
from tests.platforms.work import right, run

from .classes import make_class
from .measuring import AUTOGRADER, measure, row


def show(label, cost, more=""):
    row(label, f"{cost.wall:5.1f} s {cost.cpu:5.1f} s CPU {more}")


def nbgrader(top, td, size):
    school = School(top, td)
    school.ours("install")
    school.nbgrader("generate_assignment", "td")
    for student, sources in make_class(td, size).items():
        school.hand_in(student, filled(school.released, sources))
    plain = [*AUTOGRADER, "grade", "td", school.root / "submitted", "--out", top / "plain"]
    show(f"grade, {size} students", measure(plain))
    ours = [*AUTOGRADER, "nbgrader", "grade", "td", school.root]
    show("  nbgrader grade", measure(ours, **school.env))
    show("  again, unchanged", measure(ours, **school.env))


def gradescope(top, td):
    run("autograder", "gradescope", "td", "--out", top / "td.zip")
    container = Container(top, top / "td.zip")
    command = [sys.executable, "-c", OLD_KERNEL, top / "run_autograder"]
    for label, sources in (("right", right(td)), ("wrong", make_class(td, 1)["s00000"])):
        container.grade({f"{name}.py": source for name, source in sources.items()})
        cost = measure(command, PYTHONPATH=Path(__file__).parents[2], **container.env)
        show(f"run_autograder, {label}", cost, f"{container.peak_mb:.0f} MB")


def main(folder, size):
    td = bundled_course().assignment("td")
    for part, *arguments in ((nbgrader, 20), (nbgrader, size), (gradescope,)):
        part(Path(tempfile.mkdtemp(dir=folder)), td, *arguments)
