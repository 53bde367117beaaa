"""Import a course's checks. Only building a suite and `verify` do; grading reads frozen data."""

import importlib
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from ..authoring import Exercise
from ..errors import InputError
from ..runtime.timer import OutOfTime
from .folders import Assignment, Course


def package_name(course: Course) -> str:
    """`solutions/` is imported as a package, so its files reach each other by relative imports."""
    return f"course_{zlib.crc32(bytes(course.root)):08x}"


def load_exercise(assignment: Assignment, name: str) -> Exercise:
    package = package_name(assignment.course)
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(assignment.course.root / "solutions")]
    if str(assignment.folder) not in sys.path:
        sys.path.append(str(assignment.folder))
    path = assignment.checks_file(name)
    assignment.stub(name)
    if not path.is_file():
        raise InputError(f"{path} does not exist, and the exercise {name} needs its checks there.")
    with blaming(path, assignment.course):
        module = importlib.import_module(f"{package}.{assignment.name}.checks.{name}")
    exercise = getattr(module, "exercise", None)
    if not isinstance(exercise, Exercise):
        raise InputError(f"{path}: it must set `exercise = Exercise({name})`.")
    if not any(check.public for check in exercise.checks):
        raise InputError(f"{path}: it needs a check with public=True, for students to run.")
    return exercise


@contextmanager
def blaming(path: Path, course: Course, context: str = "") -> Iterator[None]:
    """Turn a failure of the course's code into a message with its innermost file and line."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit, OutOfTime) as error:
        places = [
            f"{frame.filename}:{frame.lineno}"
            for frame in traceback.extract_tb(error.__traceback__)
            if Path(frame.filename).parent.is_relative_to(course.root / "solutions")
            or Path(frame.filename).parent.is_relative_to(course.root / "assignments")
        ]
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            places.append(f"{error.filename}:{error.lineno}")
        elif isinstance(error, OutOfTime):
            cause = "ran out of time"
        raise InputError(f"{places[-1] if places else path}: {cause}{context}") from error
