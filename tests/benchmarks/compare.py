"""One class through this grader, pytest, nbgrader and no grader at all."""

import json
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
    references = {name: td.reference(name) for name in td.settings.exercises}
    alone = median(9, lambda: rivals.floor(suite, {"reference": references}))
    row("the reference alone", f"{1000 * alone:.1f} ms")
    for kind in ("plain", "varied"):
        print(f"{size} submissions, {kind}")
        against_rivals(folder / kind, suite, make_class(td, size, plain=kind == "plain"))

    students = make_class(td, size, plain=True)
    rights = {key: sources for key, sources in students.items() if int(key[1:]) % 5 >= 2}
    added = added_cpu(folder / "rights", suite, rights)
    row("CPU added to a right submission", f"{1000 * added:.1f} ms")
    cold = grade(folder / "plain/class", AUTOGRADER_CACHE=folder / "cold")[0]
    row("the plain class, with a cold suite", f"{cold.wall:.2f} s")
    copies = write_class(dict.fromkeys(students, references), folder / "copies")
    row("identical submissions, which share a run", f"{grade(copies)[0].wall:.2f} s")


def added_cpu(folder, suite, students):
    """For each submission, above its own code. The command's start is not counted."""
    first, *rest = students
    one = write_class({first: students[first]}, folder / "one")
    everyone = write_class(students, folder / "all")
    start = median(3, lambda: grade(one, jobs=1)[0].cpu)
    total = median(3, lambda: grade(everyone, jobs=1)[0].cpu)
    floor = median(3, lambda: rivals.floor(suite, {key: students[key] for key in rest}))
    return (total - start - floor) / len(rest)


def against_rivals(folder, suite, students):
    size, submissions = len(students), write_class(students, folder / "class")
    tests = rivals.write_tests(suite, folder / "pytest")
    rivals.one_pytest(tests, submissions / "s00002")
    out = grade(submissions)[1]
    ours = median(3, lambda: grade(submissions)[0])

    def report(label, cost):
        each = f"{1000 * cost.cpu / size:6.1f} ms CPU each"
        ratios = f"{cost.wall / ours.wall:5.1f}x wall {cost.cpu / ours.cpu:5.1f}x CPU"
        row(f"  {label}", f"{cost.wall:7.2f} s {each} {cost.peak_mb:4.0f} MB {ratios}")

    floor = median(3, lambda: rivals.floor(suite, students))
    row("  the students' code alone", f"{1000 * floor / size:.1f} ms CPU each")
    row("  CPU that ours adds", f"{1000 * added_cpu(folder, suite, students):.1f} ms each")
    report("ours, 2 workers", ours)
    report("pytest for each, 2 workers", rivals.pytest_each(tests, submissions, 2))
    cost, full = rivals.nbgrader(suite, students, folder / "nbgrader")
    report("nbgrader: autograde, generate_feedback, export", cost)
    results = json.loads((out / "results.json").read_text())["students"]
    differ = full ^ {each["id"] for each in results if each["score"] == 100}
    row("  students whom only one of the two gives full marks", str(len(differ)))
