"""What students and markers read agrees with the solutions: stubs, examples, sheet and rubric."""

import ast
import doctest
import importlib
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from ..course import Assignment
from ..course.code import blaming, package_name
from ..course.folders import SHEET_FILE
from ..course.settings import read_text
from ..errors import InputError
from ..files import write_atomically
from ..home.names import EXPERIMENTS_FILE
from ..runtime.timer import time_limit
from .bench import Bench, Trial
from .findings import Outcome


def write_stubs(assignment: Assignment, names: list[str]) -> None:
    for name in names:
        path, stub = assignment.stub_file(name), assignment.stub(name)
        if not path.is_file() or read_text(path) != stub:
            try:
                write_atomically(path, stub)
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}") from error


def material_trials(bench: Bench) -> Iterator[Trial]:
    yield Trial("files", "the committed stub", _stub_is_fresh)
    yield Trial("files", "the docstring's examples", _examples_hold)


def _stub_is_fresh(bench: Bench) -> Outcome:
    path = bench.assignment.stub_file(bench.name)
    if path.is_file() and read_text(path) == bench.assignment.stub(bench.name):
        return Outcome()
    state = "does not match its solution" if path.is_file() else "does not exist"
    return Outcome(f"{path} {state}. Run: autograder verify {bench.assignment.name} --write-stubs")


def _examples_hold(bench: Bench) -> Outcome:
    assignment = bench.assignment
    package = package_name(assignment.course)
    module = importlib.import_module(f"{package}.{assignment.name}.{bench.name}")
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    report: list[str] = []
    with time_limit(bench.suite.seconds):
        for test in doctest.DocTestFinder().find(module, bench.name):
            runner.run(test, out=report.append)
    return Outcome("".join(report).replace(runner.DIVIDER, "").strip() or None)


def sheet_is_whole(assignment: Assignment) -> Outcome:
    path = assignment.folder / SHEET_FILE
    sheet = read_text(path)
    problems = [
        f"{path} does not mention the exercise {name}."
        for name in assignment.settings.exercises
        if name not in sheet
    ]
    tokens = [t for block in MarkdownIt().parse(sheet) for t in block.children or ()]
    figures = [unquote(str(token.attrs["src"])) for token in tokens if token.type == "image"]
    problems += [
        f"{path} shows {figure}, which does not exist."
        for figure in figures
        if not urlsplit(figure).scheme and not (assignment.folder / figure).is_file()
    ]
    return Outcome("\n".join(problems) or None)


def rubric_is_whole(assignment: Assignment) -> Outcome:
    blank = [name for name, text in assignment.rubric().items() if not text.strip()]
    return Outcome(f"The rubric says nothing about: {', '.join(blank)}." if blank else None)


def experiments_name_exercises(assignment: Assignment) -> Outcome:
    path = assignment.folder / EXPERIMENTS_FILE
    with blaming(path, assignment.course):
        statements = ast.parse(read_text(path), path).body if path.exists() else []
    problems = [
        f"{path}:{function.lineno}: the parameter {parameter.arg} is not an exercise."
        for function in statements
        if isinstance(function, ast.FunctionDef) and not function.name.startswith("_")
        for parameter in function.args.args
        if parameter.arg not in assignment.settings.exercises
    ]
    return Outcome("\n".join(problems) or None)
