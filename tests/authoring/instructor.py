"""A small course that has nothing to do with RL, and the commands that an instructor runs on it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

BASICS = Path(__file__).with_name("course")
SETTINGS = "assignments/basics/assignment.toml"
SHEET = "assignments/basics/README.md"
REFERENCE = "solutions/basics/word_counts.py"
CHECKS = "solutions/basics/checks/word_counts.py"


def autograder(*arguments, cwd=None, cache=None):
    return subprocess.run(
        [sys.executable, "-m", "autograder", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"} | ({"AUTOGRADER_CACHE": str(cache)} if cache else {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


class CourseCopy:
    def __init__(self, scratch):
        self.root = shutil.copytree(BASICS, scratch / "my course")
        self._cache = scratch.parent / "suites"

    def run(self, *arguments):
        return autograder(*arguments, cwd=self.root, cache=self._cache)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))
