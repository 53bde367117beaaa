"""`assignment.toml`, and the reading of every TOML file in a course."""

import keyword
import math
from pathlib import Path
from typing import Annotated, TypeVar

import tomli
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from ..errors import InputError
from ..policy.late import LatePolicy

_T = TypeVar("_T")
# The marks file gives these a meaning of its own, in any case and spacing.
_RESERVED = (["total"], ["late", "penalty"], ["unanswered"])
Points = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Limits(_Table):
    seconds: float = Field(default=5.0, gt=0, le=600)
    """Of computing or sleeping, for one check."""
    memory_mb: int = Field(default=1024, ge=64)


class Question(_Table):
    points: Points
    prompt: str = Field(min_length=1)


class Settings(_Table):
    title: str
    points: Points
    exercises: dict[str, Points] = Field(min_length=1)
    questions: dict[str, Question] = {}
    limits: Limits = Limits()
    late: LatePolicy = LatePolicy()

    @property
    def question_points(self) -> dict[str, float]:
        return {name: question.points for name, question in self.questions.items()}

    @model_validator(mode="after")
    def _is_consistent(self) -> "Settings":
        for name in (*self.exercises, *self.questions):
            if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name):
                raise ValueError(f"{name!r} must be a Python name, such as my_exercise")
            if name.lower().replace("_", " ").split() in _RESERVED:
                raise ValueError(f"{name!r} has a meaning in the marks file. Choose another name")
        if shared := self.exercises.keys() & self.questions.keys():
            raise ValueError(f"{min(shared)!r} is both an exercise and a question")
        parts = sum(self.exercises.values()) + sum(self.question_points.values())
        if not math.isclose(parts, self.points):
            raise ValueError(
                f"points is {self.points:g}, but the exercises and questions add up to {parts:g}"
            )
        return self


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: this is not UTF-8 text. Save it again as UTF-8.") from error


def read_toml(path: Path, shape: type[_T]) -> _T:
    try:
        return TypeAdapter(shape).validate_python(tomli.loads(read_text(path)))
    except tomli.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from error
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            key = ".".join(map(str, problem["loc"]))
            unknown = problem["type"] == "extra_forbidden"
            cause = "unknown key" if unknown else problem["msg"].removeprefix("Value error, ")
            problems.append(f"{path}: {key}: {cause}" if key else f"{path}: {cause}")
        raise InputError("\n".join(problems)) from error
