"""An nbgrader course on disk, as its own configuration describes it."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from nbgrader.apps.baseapp import NbGrader
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearSolutions
from nbgrader.utils import chdir
from traitlets.config import Config

from ...course import Assignment
from ...errors import InputError
from ...files import write_atomically
from ...grading.store import STATE_FOLDER
from ...handout import handout_files, write_handout
from ...suite import load_suite
from .kernel import RESULTS_FOLDER, SCORER_FILE
from .notebook import notebook_file, source_notebook

_CONFIG_FILE = "nbgrader_config.py"
_FEEDBACK, _RENAMED = "autograder/feedback/", "autograder/feedback_modules/"
_FEEDBACK_MODULE = b'''"""nbgrader copies no folder named `feedback`, so this stands for one."""

__path__ = [__file__.removesuffix(".py") + "_modules"]
'''


@dataclass(frozen=True)
class Classroom:
    assignment: Assignment
    config: Config
    directory: CourseDirectory

    @property
    def root(self) -> Path:
        return Path(self.directory.root)

    @property
    def out(self) -> Path:
        """Our own results and reports. nbgrader copies nothing from here."""
        return self.root / RESULTS_FOLDER / self.assignment.name

    def folder(self, step: str, student: str = ".") -> Path:
        """`step` is source, submitted or autograded."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, self.assignment.name))

    def students(self) -> list[str]:
        """Those who have handed in the assignment, and whom the configuration does not exclude."""
        before, _, after = str(self.folder("submitted", "\0")).partition("\0")
        paths = [str(path) for path in Path(f"{before}_").parent.glob("[!.]*")]
        names = {path[len(before) :].removesuffix(after.partition(os.sep)[0]) for path in paths}
        ids = {name for name in names if name and self.folder("submitted", name).is_dir()}
        return sorted(ids - set(self.directory.student_id_exclude.split(",")))


@contextmanager
def open_classroom(folder: Path, assignment: Assignment) -> Iterator[Classroom]:
    """Works from inside `folder`, as nbgrader does: its settings may hold relative paths."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    folder = folder.resolve()
    with chdir(str(folder)):
        app = NbGrader(raise_config_file_errors=True, log_level="CRITICAL")
        try:
            app.load_config_file(suppress_errors=False)
            directory = CourseDirectory(parent=app)
        except Exception as error:
            raise InputError(f"nbgrader's configuration could not be read: {error!r}") from error
        classroom = Classroom(assignment, app.config, directory)
        marks = (classroom.root / _CONFIG_FILE, classroom.folder("source").parent)
        if not any(map(Path.exists, (folder / _CONFIG_FILE, *marks))):
            raise InputError(
                f"{folder} is not an nbgrader course: it has no {_CONFIG_FILE} and no source/. "
                "Name the course's folder, or make one with `nbgrader quickstart`."
            )
        yield classroom


def install_assignment(classroom: Classroom, on_build: Callable[[], object]) -> Path:
    """Write the assignment under `source/`, and return that folder."""
    assignment, state = classroom.assignment, classroom.out / STATE_FOLDER
    clearing = ClearSolutions(config=classroom.config)
    markers = (f"### {clearing.begin_solution_delimeter}", f"### {clearing.end_solution_delimeter}")
    state.mkdir(mode=0o700, parents=True, exist_ok=True)
    suite = load_suite(assignment, keep=state / "suite", on_build=on_build)
    files = handout_files(assignment, suite, notebook=True)
    files[notebook_file(assignment)] = source_notebook(assignment, *markers).encode()
    write_handout(_releasable(files, classroom.directory.ignore), classroom.folder("source"))
    scorer = [sys.executable, "-m", f"{__package__}.scorer", "suite"]
    write_atomically(classroom.out / SCORER_FILE, json.dumps(scorer))
    return classroom.folder("source")


def _releasable(files: Mapping[str, bytes], ignored: list[str]) -> dict[str, bytes]:
    """nbgrader silently leaves out whatever its `ignore` setting matches."""
    moved = {name.replace(_FEEDBACK, _RENAMED): content for name, content in files.items()}
    moved["autograder/feedback.py"] = _FEEDBACK_MODULE
    for name in moved:
        for pattern in ignored:
            if any(fnmatch(part, pattern) for part in name.split("/")):
                raise InputError(
                    f"Students need {name}, but nbgrader would not release it: "
                    f"CourseDirectory.ignore has {pattern!r}. Remove that pattern, or rename the "
                    "file if it is yours."
                )
    return moved
