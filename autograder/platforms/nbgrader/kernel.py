"""What the notebook's own cells call.

Students get this file as `autograder/notebook.py`, so its imports must be absolute.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

from autograder.errors import InputError
from autograder.feedback.model import hidden_points
from autograder.feedback.text import exercise_text
from autograder.feedback.wording import out_of, points
from autograder.home import check_function
from autograder.home.experiments import run_experiment
from autograder.home.folder import Handout, find_exercise
from autograder.home.in_process import StartOfOutput
from autograder.runtime.results import ExerciseResult

RESULTS_FOLDER = "autograder-results"
SCORER_FILE = ".autograder/scorer.json"

_WIDTH = 90


def check(name: str, namespace: Mapping[str, Any]) -> float | None:
    """Run an exercise's public checks, and say what they found.

    nbgrader takes a cell's value as its score, and no value as full marks. The value must be
    Python's own float and within the points, and nothing may go to stderr.
    """
    step = os.environ.get("NBGRADER_EXECUTION")
    suite = Handout().suite
    worth = find_exercise(suite, name).points
    text, share = f"{name} is not defined. Run the cell that holds it.", 0.0
    if callable(namespace.get(name)):
        result = _check_quietly(namespace[name], name)
        text, hidden = exercise_text(result, width=_WIDTH), hidden_points(result)
        share = 1.0 if result.status == "passed" else result.score / (worth - hidden)
        if share == 1 and hidden and step != "autograde":
            text += f"\nHidden checks hold {points(hidden)} more points."
    # `nbgrader validate` shows only what goes to stderr.
    print(text, file=sys.stderr if step == "validate" and share < 1 else sys.stdout)
    if step != "autograde":
        return None if share == 1 else 0.0
    score = _staff_score(suite.assignment, name)
    if score is None:
        score = round(share * worth, 2)
        print("\nThe hidden checks could not be run, so this score counts only the public ones.")
    else:
        print(f"\nWith the hidden checks: {out_of(score, worth)}")
    return None if score >= worth else float(score)


def _check_quietly(function: Callable[..., Any], name: str) -> ExerciseResult:
    """A warning would score 0. A logger keeps the real stderr, so its lines are cleared away."""
    from IPython.display import clear_output

    with redirect_stderr(StartOfOutput()):
        result = check_function(function, name)
    sys.stderr.flush()
    clear_output()  # type: ignore[no-untyped-call]
    return result


def _staff_score(assignment: str, name: str) -> float | None:
    """On the staff's machine, the whole suite lies in a folder above this one."""
    folder = Handout().folder
    for parent in folder.parents:
        scorer = parent / RESULTS_FOLDER / assignment / SCORER_FILE
        with suppress(OSError, ValueError, subprocess.CalledProcessError):
            command = [*json.loads(scorer.read_bytes()), str(folder), name]
            done = subprocess.run(command, cwd=scorer.parent, capture_output=True, check=True)
            return float(done.stdout)
    return None


def experiment(name: str, namespace: Mapping[str, Any]) -> None:
    """Draw an experiment with the notebook's functions, or say why it cannot be drawn."""
    if os.environ.get("NBGRADER_EXECUTION"):
        print("Experiments are not graded, so this one was not run.")
        return
    try:
        with redirect_stdout(StartOfOutput()):
            run_experiment(name, namespace)
    except InputError as error:
        print(f"Not drawn. {error}")
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
    else:
        sys.modules["matplotlib.pyplot"].show()
