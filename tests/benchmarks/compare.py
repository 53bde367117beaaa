"""One class through this grader, pytest, nbgrader and no grader at all."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from autograder.course import bundled_course
from autograder.suite import load_suite

from . import rivals
from .classes import make_class, write_class
from .measuring import AUTOGRADER, measure, median, row


def grade(submissions, jobs=2, assignment="td", **env):
    out = Path(tempfile.mkdtemp(dir=submissions.parent))
    command = [*AUTOGRADER, "grade", assignment, submissions, "--out", out, "--jobs", jobs]
    return measure(command, **env), out


def main(folder, size):
    td = bundled_course().assignment("td")
    suite = load_suite(td)
    students = make_class(td, size)
    submissions = write_class(students, folder / "class")
    tests = rivals.write_tests(suite, folder / "pytest")
    rivals.one_pytest(tests, submissions / "s00002")

    def report(label, cost, base):
        each = f"{1000 * cost.cpu / size:6.1f} ms CPU each"
        ratios = f"{cost.wall / base.wall:5.1f}x wall {cost.cpu / base.cpu:5.1f}x CPU"
        row(label, f"{cost.wall:7.2f} s {each} {cost.peak_mb:4.0f} MB {ratios}")

    out = grade(submissions)[1]
    two = median(3, lambda: grade(submissions)[0])
    one = median(3, lambda: grade(submissions, jobs=1)[0])
    floor = median(3, lambda: rivals.floor(suite, students))
    references = {"reference": {name: td.reference(name) for name in td.settings.exercises}}
    row(
        "the reference alone", f"{1000 * median(9, lambda: rivals.floor(suite, references)):.1f} ms"
    )
    row(f"the code of {size} students alone", f"{1000 * floor / size:.1f} ms CPU each")
    report("ours, 2 workers", two, two)
    report("ours, 1 worker", one, two)
    row(
        "  above the floor, start-up included", f"{1000 * (two.cpu - floor) / size:.1f} ms CPU each"
    )
    report(
        "ours, 2 workers, cold suite", grade(submissions, AUTOGRADER_CACHE=folder / "cold")[0], two
    )
    copies = write_class(dict.fromkeys(students, students["s00002"]), folder / "copies")
    report("ours, 2 workers, all submissions identical", grade(copies)[0], two)
    report("pytest for each, 2 workers", rivals.pytest_each(tests, submissions, 2), two)
    cost, full = rivals.nbgrader(suite, students, folder / "nbgrader")
    report("nbgrader: autograde, generate_feedback, export", cost, two)
    ours = json.loads((out / "results.json").read_text())["students"]
    differ = full ^ {each["id"] for each in ours if each["score"] == 100}
    row("  students whom only one of the two gives full marks", str(len(differ)))
    at_home(folder, td, suite)


def at_home(folder, td, suite):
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
