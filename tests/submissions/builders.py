"""Synthetic downloads in each layout. Every person and id is invented.

A builder returns a tree, `{relative path: text or bytes}`, for `write_folder` or `write_zip`.
A path that ends in `/` is an empty folder.
"""

import io
import json
import re
import zipfile
from dataclasses import dataclass, field
from datetime import datetime, timedelta


@dataclass
class Student:
    first: str
    last: str
    number: int
    """Every id that a system gives the student is made from it."""
    files: dict = field(default_factory=dict)
    time: datetime = datetime(2026, 10, 5, 14, 3)
    late: bool = False
    earlier_files: dict | None = None
    """An attempt of the day before, in the layouts that keep it."""

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def username(self):
        return re.sub(r"\W", "", self.first[0] + self.last).lower()

    @property
    def email(self):
        return f"{self.username}@example.edu"

    @property
    def student_id(self):
        return f"{self.number:07}"

    def attempts(self):
        if self.earlier_files is not None:
            yield self.time - timedelta(days=1), self.earlier_files
        yield self.time, self.files


def canvas(students):
    tree = {}
    for student in students:
        name = re.sub(r"\W", "", student.last + student.first).lower()
        prefix = f"{name}{'_LATE' if student.late else ''}_{student.number}"
        for path, data in student.files.items():
            tree[f"{prefix}_{900_000 + len(tree)}_{_base(path)}"] = data
    return tree


def moodle(students, separator="/"):
    """`separator` is "/" from Moodle 4.1, "_/" before that, and "_" for a flat download."""
    return {
        f"{re.sub(_MOODLE_DROPS, '', student.name)}_{student.number}_assignsubmission_file"
        f"{separator}{_base(path) if separator == '_' else path}": data
        for student in students
        for path, data in student.files.items()
    }


_MOODLE_DROPS = r"""[&<>"`|':\\/]"""


def blackboard(students, title="TD methods"):
    tree = {}
    for student in students:
        for time, files in student.attempts():
            prefix = f"{title}_{student.username}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
            stored = {_base(path): f"{prefix}_{_base(path)}" for path in files}
            tree[f"{prefix}.txt"] = blackboard_receipt(student.name, student.username, stored)
            tree.update({stored[_base(path)]: data for path, data in files.items()})
    return tree


def blackboard_receipt(name, username, stored, comments="There are no student comments."):
    files = "".join(f"\tOriginal filename: {a}\n\tFilename: {b}\n\n" for a, b in stored.items())
    return (
        f"Name: {name} ({username})\nAssignment: TD methods\n"
        "Date Submitted: Monday, October 5, 2026 2:03:00 PM EDT\nCurrent Grade: Needs Grading\n\n"
        "Submission Field:\nThere is no student submission text data for this assignment.\n\n"
        f"Comments:\n{comments}\n\nFiles:\n{files}"
    )


def brightspace(students, flat=False):
    tree = {"index.html": "<html></html>"}
    for student in students:
        for time, files in student.attempts():
            clock = f"{time:%b} {time.day}, {time.year} {int(f'{time:%I%M}')} {time:%p}"
            prefix = f"{student.number}-640021 - {student.name} - {clock}"
            for path, data in files.items():
                tree[f"{prefix} - {_base(path)}" if flat else f"{prefix}/{path}"] = data
    return tree


def gradescope(students):
    tree, metadata = {}, "---\n"
    for student in students:
        folder = f"submission_{310_000_000 + student.number}"
        tree.update(inside(folder, student.files))
        metadata += (
            f"{folder}:\n  :submitters:\n  - :name: {json.dumps(student.name)}\n"
            f"    :sid: '{student.student_id}'\n    :email: {student.email}\n"
            f"  :created_at: {student.time:%Y-%m-%d %H:%M:%S.%f}000 Z\n  :score: 0.0\n"
            "  :status: processed\n  :results:\n    score: 0.0\n    tests: []\n  :history: []\n"
        )
    return inside("assignment_4400123_export", {**tree, "submission_metadata.yml": metadata})


def nbgrader(students, assignment="td"):
    tree = {}
    for student in students:
        collected = {
            "timestamp.txt": f"{student.time:%Y-%m-%d %H:%M:%S.%f} UTC",
            "submission_secret.txt": f"{student.number:064x}",
        }
        tree.update(inside(f"{student.username}/{assignment}", {**student.files, **collected}))
    return inside("submitted", tree)


def folders(students):
    return {
        path: data
        for student in students
        for path, data in inside(student.username, student.files).items()
    }


def zips(students):
    return {f"{student.username}.zip": zip_bytes(student.files) for student in students}


def git_clones(students, slug="td-methods"):
    tree = {}
    for student in students:
        clone = {".git/HEAD": "ref: refs/heads/main\n", ".gitignore": "*.pyc\n", **student.files}
        tree.update(inside(f"{slug}-{student.username}", clone))
    return inside(f"{slug}-submissions", tree)


def notebook(*cells):
    """A cell is the text of a code cell, or comes from `cell`."""
    cells = [cell(item) if isinstance(item, str) else item for item in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def cell(text, kind="code", grade_id=None):
    metadata = {"nbgrader": {"grade_id": grade_id}} if grade_id else {}
    made = {"cell_type": kind, "metadata": metadata, "source": text.splitlines(keepends=True)}
    return {**made, "outputs": [], "execution_count": None} if kind == "code" else made


def inside(folder, tree):
    return {f"{folder}/{path}": data for path, data in tree.items()} or {f"{folder}/": ""}


def zip_bytes(tree, compression=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", compression) as archive:
        for path, data in tree.items():
            archive.writestr(path, data)
    return stream.getvalue()


def write_zip(path, tree):
    path.write_bytes(zip_bytes(tree))
    return path


def write_folder(path, tree):
    path.mkdir(parents=True, exist_ok=True)
    for name, data in tree.items():
        if name.endswith("/"):
            (path / name).mkdir(parents=True, exist_ok=True)
        else:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def _base(path):
    return path.rpartition("/")[2]
