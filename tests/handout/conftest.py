import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from autograder.course import Assignment
from autograder.handout import handout_files, write_handout


@dataclass
class Home:
    """A student's copy of the handout."""

    folder: Path
    td: Assignment
    numpy_alone: Path

    def solve(self, *names, edit=("", "")):
        for name in names or self.td.settings.exercises:
            assert edit[0] in self.td.reference(name)
            self.write(f"{name}.py", self.td.reference(name).replace(*edit))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def check(self, *arguments, encoding="utf-8"):
        """From another folder, in a Python that can import nothing but NumPy."""
        settings = {"PYTHONPATH": str(self.numpy_alone), "PYTHONIOENCODING": encoding}
        script = self.folder / "check.py"
        return self.python("-S", script, *arguments, cwd=self.folder.parent, **settings)

    def python(self, *arguments, cwd=None, typed="", **settings):
        environment = os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "200"} | settings
        environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=cwd or self.folder,
            env=environment,
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding=environment["PYTHONIOENCODING"],
            timeout=300,
        )


@pytest.fixture(scope="session")
def td_files(td, td_suite):
    return handout_files(td, td_suite)


@pytest.fixture(scope="session")
def numpy_alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("numpy_alone")
    for path in Path(np.__file__).parents[1].glob("numpy*"):
        (folder / path.name).symlink_to(path)
    return folder


@pytest.fixture
def home(td, td_files, numpy_alone, tmp_path):
    folder = tmp_path / "my höme work"
    write_handout(td_files, folder)
    return Home(folder, td, numpy_alone)


@pytest.fixture
def td_copy(td, tmp_path):
    """The td assignment in a course that a test may change."""
    root = tmp_path / "course"
    for part in ("assignments", "solutions"):
        shutil.copytree(td.course.root / part, root / part)
    return type(td.course)(root).assignment("td")
