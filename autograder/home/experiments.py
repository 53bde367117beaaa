"""Run an assignment's experiments with the student's own functions."""

import ast
import importlib.util
import runpy
import traceback
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..errors import InputError
from ..runtime.timer import OutOfTime, time_limit
from .folder import Handout
from .names import EXPERIMENTS_FILE

_SECONDS = 120


class Experiment(NamedTuple):
    name: str
    title: str
    needs: list[str]
    """The exercises whose functions it takes."""


def list_experiments(source: str | bytes) -> list[Experiment]:
    """Those in an `experiments.py`. It is not run, so this works without matplotlib."""
    return [
        Experiment(
            node.name,
            (ast.get_docstring(node) or node.name).splitlines()[0].removesuffix("."),
            [parameter.arg for parameter in node.args.args],
        )
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    ]


def handout_experiments(handout: Handout) -> list[Experiment]:
    path = handout.folder / EXPERIMENTS_FILE
    if not path.is_file():
        raise InputError("This assignment has no experiments.")
    try:
        return list_experiments(path.read_bytes())
    except SyntaxError as error:
        raise InputError(f"{EXPERIMENTS_FILE}, line {error.lineno}: {error.msg}") from error


def require_matplotlib() -> None:
    if importlib.util.find_spec("matplotlib") is None:
        raise InputError(
            "The experiments draw with matplotlib. Install it: python -m pip install matplotlib"
        )


def run_experiment(name: str, functions: Mapping[str, Callable[..., Any]]) -> Any:
    """The handout's experiment as a matplotlib Figure, or an InputError that says why not."""
    require_matplotlib()
    handout = Handout()
    experiments = {experiment.name: experiment for experiment in handout_experiments(handout)}
    if name not in experiments:
        raise InputError(f"There is no experiment {name!r}. Choose from: {', '.join(experiments)}.")
    needs = experiments[name].needs
    if absent := [each for each in needs if not callable(functions.get(each))]:
        raise InputError(f"Write {' and '.join(absent)} first.")
    draw = runpy.run_path(str(handout.folder / EXPERIMENTS_FILE))[name]
    try:
        with time_limit(_SECONDS):
            return draw(*(functions[each] for each in needs))
    except (Exception, SystemExit, OutOfTime) as error:
        raise InputError(_why_it_stopped(error, needs)) from error


def _why_it_stopped(error: BaseException, needs: list[str]) -> str:
    inside = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name in needs]
    culprit = inside[-1].name if inside else " and ".join(needs)
    if isinstance(error, NotImplementedError):
        return f"Write {culprit} first."
    where = f" at line {inside[-1].lineno} of {culprit}" if inside else ""
    cause = f"stopped{where} with {type(error).__name__}: {error}"
    if isinstance(error, OutOfTime):
        cause = f"was still running{where} after {_SECONDS} seconds"
    return f"It {cause.rstrip('.')}. Run the checks of {culprit} to see why."
