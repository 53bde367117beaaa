"""A real nbgrader course with a real exchange, all inside one temporary folder."""

import csv
import json
import shutil
from contextlib import contextmanager

import nbformat
from nbgrader.api import Gradebook

from .work import run

CONFIG = """
c = get_config()
c.CourseDirectory.course_id = "rl101"
c.Exchange.root = "{top}/exchange"
c.Exchange.cache = "{top}/cache"
"""
ON_TIME, DUE, LATE = "2099-02-01 10:00:00.123456", "2099-02-01 12:00:00", "2099-02-02 13:00:00.5"


def private_jupyter(top):
    """The user's own Jupyter settings are neither read nor written."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    return {name: str(top / name.lower()) for name in names}


def cell_named(notebook, grade_id):
    (cell,) = (
        c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == grade_id
    )
    return cell


def filled(path, sources, written=None):
    notebook = nbformat.read(path, 4)
    for name, source in sources.items():
        cell_named(notebook, name).source = source
    if written:
        cell = cell_named(notebook, "why_bootstrap")
        cell.source = cell.source.replace("YOUR ANSWER HERE", written)
    return notebook


class School:
    def __init__(self, top, assignment, config=""):
        self.top, self.root, self.assignment = top, top / "rl101", assignment
        self.env = private_jupyter(top)
        for folder in (self.root, top / "exchange"):
            folder.mkdir()
        (self.root / "nbgrader_config.py").write_text(CONFIG.format(top=top) + config)
        self.released = self.root / "release/td/td.ipynb"

    def nbgrader(self, *arguments, cwd=None):
        return run("nbgrader", *arguments, cwd=cwd or self.root, env=self.env)

    def ours(self, command, *options, status=0):
        course = ("--course", self.assignment.course.root)
        command = ("autograder", "nbgrader", command, "td", self.root, *course, *options)
        return run(*command, cwd=self.top, env=self.env, status=status)

    @contextmanager
    def book(self):
        with Gradebook(f"sqlite:///{self.root}/gradebook.db", "rl101") as book:
            yield book
            book.db.commit()

    def hand_in(self, student, notebook, time=ON_TIME, name="td.ipynb", folder=None):
        """As `nbgrader collect` leaves it."""
        folder = self.root / (folder or f"submitted/{student}/td")
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.released.parent, folder, ignore=shutil.ignore_patterns("*.ipynb"))
        if notebook:
            (folder / name).write_text(json.dumps(notebook))
        (folder / "timestamp.txt").write_text(f"{time} UTC")
        (folder / "submission_secret.txt").write_text(f"secret of {student}")

    def scores(self, student):
        with self.book() as book:
            grades = book.find_submission_notebook("td", "td", student).grades
            return {grade.name.removeprefix("check_"): grade.score for grade in grades}

    def totals(self):
        """Ours, which must be nbgrader's too."""
        with (self.root / "autograder-results/td/grades.csv").open(encoding="utf-8-sig") as file:
            ours = {row["id"]: float(row["score"]) for row in csv.DictReader(file)}
        with self.book() as book:
            assert ours == {
                each.student_id: round(each.score - each.late_submission_penalty, 2)
                for each in book.assignment_submissions("td")
            }
        return ours
