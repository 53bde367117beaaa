"""A course whose suite builds in a moment, and the real command run on it."""

import csv
import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from tests.submissions.builders import write_folder

SETTINGS = """
title = "Arithmetic"
points = 10
exercises = {double = 6, negate = 4}
limits = {seconds = 60}
"""
WITH_QUESTION = SETTINGS.replace("points = 10", "points = 20") + (
    'questions.why = {points = 10, prompt = "Why is `double` linear?"}\n'
)
SOLUTION = '''
def {name}(x):
    """Return {formula}."""
    ### BEGIN SOLUTION
    return {formula}
    ### END SOLUTION
'''
CHECKS = '''
from autograder.authoring import Call, Exercise, Slip

from ..{name} import {name}


def model(x, extra=0.0):
    return {name}(x) + extra


exercise = Exercise({name}, model=model, slips=[Slip("adds-one", "You add `1`.", extra=1.0)])


@exercise.check(public=True)
def small():
    """Small numbers."""
    return [Call(float(x)) for x in range(2, 8)]


@exercise.check()
def large():
    """Large numbers."""
    return [Call(float(x)) for x in range(100, 106)]
'''


def write_course(folder, settings=SETTINGS):
    tree = {
        "assignments/sums/assignment.toml": settings,
        "solutions/seed.txt": "secret",
        "solutions/sums/rubric.toml": 'why = "Full marks for <additivity>."',
    }
    for name, formula in (("double", "2 * x"), ("negate", "-x")):
        tree[f"solutions/sums/{name}.py"] = SOLUTION.format(name=name, formula=formula)
        tree[f"solutions/sums/checks/{name}.py"] = CHECKS.format(name=name)
    return write_folder(folder, tree)


def work(double="2 * x", negate="-x", top="", why=None):
    files = {
        "double.py": f"{top}\ndef double(x):\n    return {double}\n",
        "negate.py": f"def negate(x):\n    return {negate}\n",
    }
    return files if why is None else {**files, "answers.md": f"## why\n{why}\n"}


RIGHT = work()
ADDS_ONE = work(double="2 * x + 1")
HANGS = work(double="[open('hanging', 'w'), time.sleep(1000)]", top="import time")


class Classroom:
    def __init__(self, folder, settings=SETTINGS):
        self.folder = folder
        self.course = write_course(folder / "course", settings)
        self.submissions = folder / "class"
        self.out = folder / "out"

    def hand_in(self, students=(), **named):
        for name, files in dict(students, **named).items():
            write_folder(self.submissions / name, files)

    def start(self, *options, submissions=None, assignment="sums", env=None):
        arguments = ["grade", assignment, submissions or self.submissions, "--course", self.course]
        return start(*arguments, "--out", self.out, *options, env=env)

    def grade(self, *options, code=0, **settings):
        return finish(self.start(*options, **settings), code)

    def students(self):
        results = json.loads((self.out / "results.json").read_bytes())
        return {student["id"]: student for student in results["students"]}

    def scores(self):
        return {key: student["score"] for key, student in self.students().items()}

    def rows(self, name="grades.csv"):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def page(self, student):
        return (self.out / self.students()[student]["feedback"]).read_text(encoding="utf-8")

    def mark(self, student, item, mark, comment=""):
        rows = self.rows("marks.csv")
        row = next((r for r in reversed(rows) if (r["id"], r["item"]) == (student, item)), None)
        if row is None:
            rows.append(row := {"id": student, "item": item})
        row.update(mark=mark, comment=comment)
        with (self.out / "marks.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)

    def files(self):
        """All that a reader of the output folder is meant to see."""
        return {
            path.relative_to(self.out).as_posix(): path.read_bytes()
            for path in self.out.rglob("*")
            if path.is_file() and ".autograder" not in path.parts
        }


def start(*arguments, env=None, cwd=None):
    return subprocess.Popen(
        [sys.executable, "-m", "autograder", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | (env or {}),
        cwd=cwd,
        start_new_session=True,
    )


def finish(process, code=0):
    try:
        output = process.communicate(timeout=600)[0]
    finally:
        process.kill()
    assert process.returncode == code, output
    assert "Traceback" not in output
    return output


def wait_for(condition):
    for _ in range(60_000):
        if found := condition():
            return found
        time.sleep(0.005)
    raise AssertionError("it never happened")


def has_open(pid, name):
    with suppress(psutil.Error, OSError):
        return any(each.path.endswith(f"/{name}") for each in psutil.Process(pid).open_files())
    return False


def hanging_student(parent):
    """The process below `parent` that runs HANGS, if any."""
    below = psutil.Process(parent.pid).children(recursive=True)
    return next((process for process in below if has_open(process.pid, "hanging")), None)


def all_gone(processes):
    def is_gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))
