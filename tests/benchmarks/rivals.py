"""The same cases put to the same code by pytest, by nbgrader, and by nothing at all."""

import contextlib
import csv
import io
import pickle
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

from .measuring import Cost, measure

# What an instructor would write, given the cases as data.
CHECKER = """\
import pickle
import numpy as np
from autograder.rl import recorded

with open({cases!r}, "rb") as file:
    CHECKS = pickle.load(file)

def check(function, exercise, name):
    for driver, args, accepted, margin in CHECKS[exercise][name]:
        got = getattr(recorded, driver)(function, *args) if driver else function(*args)
        got = np.asarray(got, dtype=float)
        assert got.shape == accepted[0].shape
        assert any(np.abs(got - each).max() <= margin for each in accepted)
"""
TESTS = """
import importlib
import pytest

@pytest.mark.parametrize("exercise, name", [(e, n) for e in CHECKS for n in CHECKS[e]])
def test_check(exercise, name):
    check(getattr(importlib.import_module(exercise), exercise), exercise, name)
"""


def checker(suite, path):
    checks = {
        exercise.name: {
            check.name: [
                (
                    case.driver and case.driver.name,
                    case.args,
                    case.accepted,
                    case.tolerance * max(1.0, abs(case.expected).max()),
                )
                for case in check.cases
            ]
            for check in exercise.checks
        }
        for exercise in suite.exercises
    }
    path.write_bytes(pickle.dumps(checks))
    return CHECKER.format(cases=str(path))


def floor(suite, students):
    """CPU seconds inside the students' functions, called in this warm process."""
    total = 0.0
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for sources in students.values():
            for exercise in suite.exercises:
                module = type(sys)("floor")
                sys.modules["floor"] = module
                exec(sources[exercise.name], vars(module))
                function = getattr(module, exercise.name)
                calls = [
                    (driver.resolve(), (function, *args)) if driver else (function, args)
                    for check in exercise.checks
                    for driver, args in pickle.loads(check.request)[1]
                ]
                start = time.process_time()
                for called, args in calls:
                    try:  # noqa: SIM105 - `suppress` would cost more than most calls.
                        called(*args)
                    except Exception:
                        pass
                total += time.process_time() - start
    return total


def write_tests(suite, folder):
    folder.mkdir(exist_ok=True)
    (folder / "test_cases.py").write_text(checker(suite, folder / "cases.pickle") + TESTS)
    return folder / "test_cases.py"


def one_pytest(tests, submission):
    """As lean as pytest gets: no plugins, no cache, one line for each failure."""
    command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-p", "no:cacheprovider", tests]
    return measure(command, cwd=submission, exits=(0, 1), PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)


def pytest_each(tests, submissions, workers):
    with ThreadPoolExecutor(workers) as pool:
        costs = list(pool.map(lambda each: one_pytest(tests, each), sorted(submissions.iterdir())))
    wall = sum(each.wall for each in costs) / workers  # Without the stopwatch's own start.
    return Cost(wall, sum(each.cpu for each in costs), max(each.peak_mb for each in costs))


def nbgrader(suite, students, folder):
    """The cost of `autograde`, `generate_feedback` and `export`; and who got full marks."""
    import nbformat

    def cell(source, name, **flags):
        roles = {"grade": False, "solution": False, "locked": False, "task": False} | flags
        metadata = {"nbgrader": {"schema_version": 3, "grade_id": name, **roles}}
        return nbformat.v4.new_code_cell(source, metadata=metadata)

    def write(notebook, *where):
        folder.joinpath(*where).mkdir(parents=True)
        nbformat.write(notebook, folder.joinpath(*where, "td.ipynb"))

    def run(*arguments):
        return measure([sys.executable, "-m", "nbgrader", *arguments], cwd=folder)

    folder.mkdir()
    cells = [cell(checker(suite, folder / "cases.pickle"), "setup", locked=True)]
    for exercise in suite.exercises:
        name = exercise.name
        lines = [f"check({name}, {name!r}, {check.name!r})" for check in exercise.checks]
        cells.append(cell("pass", name, solution=True))
        cells.append(cell("\n".join(lines), f"test_{name}", grade=True, locked=True, points=20))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), "source", "td")
    run("generate_assignment", "td")
    for student, sources in students.items():
        notebook = nbformat.read(folder / "release/td/td.ipynb", 4)
        for each in notebook.cells:
            each.source = sources.get(each.metadata.nbgrader.grade_id, each.source)
        write(notebook, "submitted", student, "td")
    cost = run("autograde", "td").then(run("generate_feedback", "td")).then(run("export"))
    with (folder / "grades.csv").open() as grades:
        full = {row["student_id"] for row in csv.DictReader(grades) if float(row["score"]) == 100}
    return cost, full
