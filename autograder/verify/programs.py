"""Answers made from a course's own code. The runner gets a module that fetches one from here."""

import copy
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..authoring import Exercise, Function
from ..course import Assignment, Course
from ..course.code import load_exercise
from ..runtime import suite, wire
from ..runtime.child import invoke, seed_global_generators
from ..runtime.judge import as_table
from ..runtime.outputs import snapshot


@cache
def loaded(root: str, assignment: str, name: str) -> Exercise:
    """Forked children inherit the cache, so only new interpreters import the course again."""
    return load_exercise(Course(Path(root)).assignment(assignment), name)


def module(assignment: Assignment, name: str, make: Callable[..., Function], *args: Any) -> str:
    """Source that defines `name` as `make(exercise, *args)`."""
    where = (str(assignment.course.root), assignment.name, name)
    # As a default value, it is made once and under a definition's longer time limit.
    return (
        f"import {__name__} as _programs\n"
        f"def {name}(*args, _program=_programs.{make.__name__}("
        f"_programs.loaded(*{where!r}), *{args!r}), **named):\n"
        "    return _program(*args, **named)\n"
    )


def model(exercise: Exercise, variant: int | None) -> Function:
    return exercise.program({} if variant is None else exercise.variants[variant])


def slip(exercise: Exercise, index: int, form: int) -> Function:
    return exercise.program(exercise.slips[index].forms[form])


def idle(exercise: Exercise, index: int) -> Function:
    return exercise.idle[index]


def zeros(exercise: Exercise) -> Function:
    def program(*args: Any) -> Any:
        table = as_table(snapshot(exercise.reference(*args)))
        return 0 if table is None or table.ndim == 0 else np.zeros_like(table)

    return program


def constant(_: Exercise, pickled: bytes) -> Function:
    return lambda *args: pickle.loads(pickled)


def memorised(exercise: Exercise, answers: dict[bytes, bytes]) -> Function:
    def program(*args: Any) -> Any:
        known = answers.get(_key(args))
        return exercise.idle[0](*args) if known is None else pickle.loads(known)

    return program


def public_answers(exercise: Exercise, frozen: suite.Exercise) -> dict[bytes, bytes]:
    """The reference's pickled result for each call that a student can see at home."""
    answers = {}

    def record(*args: Any, **named: Any) -> Any:
        key = _key(args)
        result = exercise.reference(*args, **named)
        answers[key] = pickle.dumps(snapshot(result))
        return result

    for case in frozen.public().cases:
        seed_global_generators()
        invoke(record, case.driver, copy.deepcopy(case.args))
    return answers


def _key(args: tuple[Any, ...]) -> bytes:
    """Arguments that are not plain data, such as a generator, are known by their type alone."""
    with suppress(TypeError):
        return wire.dumps(snapshot(args))
    return b""
