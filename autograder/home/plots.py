"""`check.py --experiments`: draw every experiment that the student's functions allow."""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from ..errors import InputError
from ..feedback.wording import STATUS, UNWRITTEN
from ..runtime.results import ExerciseResult
from .experiments import Experiment, handout_experiments, require_matplotlib, run_experiment
from .folder import Handout
from .in_process import Function, StartOfOutput, StudentCode

PLOTS_FOLDER = "plots"


def choose_experiments(handout: Handout, exercises: Sequence[str]) -> list[Experiment]:
    """Those that use any of `exercises`, or all if none is named."""
    experiments = handout_experiments(handout)
    require_matplotlib()
    chosen = [each for each in experiments if not exercises or set(each.needs) & set(exercises)]
    if not chosen:
        raise InputError(f"No experiment uses {' or '.join(exercises)}.")
    return chosen


def draw(handout: Handout, experiments: list[Experiment], results: list[ExerciseResult]) -> bool:
    """Whether all were drawn. Wrong functions are drawn too: the plot shows what the slip does."""
    from matplotlib import pyplot as plt

    plt.switch_backend("Agg")  # so that a stray plt.show() in the student's file does not wait
    functions = _load(handout, results)
    plt.close("all")
    drawn = 0
    for experiment in experiments:
        print(f"\n{experiment.title}")
        needed = [result for result in results if result.name in experiment.needs]
        try:
            _require_runnable(needed)
            with redirect_stdout(StartOfOutput()):
                figure = run_experiment(experiment.name, functions)
        except InputError as error:
            print(f"    Not drawn. {error}")
            continue
        path = handout.folder / PLOTS_FOLDER / f"{experiment.name}.png"
        path.parent.mkdir(exist_ok=True)
        figure.savefig(path, dpi=130)
        drawn += 1
        print(f"    Wrote {path}")
        if wrong := [result.name for result in needed if result.status != "passed"]:
            print(f"    Expect it to differ from the textbook until you fix {' and '.join(wrong)}.")
    return drawn == len(experiments)


def _require_runnable(results: list[ExerciseResult]) -> None:
    if unwritten := [result.name for result in results if result.status in UNWRITTEN]:
        raise InputError(f"Write {' and '.join(unwritten)} first.")
    for result in results:
        if result.status not in ("passed", "failed"):
            raise InputError(f"Fix {result.name} first ({STATUS[result.status]}).")


def _load(handout: Handout, results: list[ExerciseResult]) -> dict[str, Function]:
    code = StudentCode(handout.folder, handout.work, handout.suite.seconds)
    sys.stdin = io.StringIO()  # for a stray input()
    with redirect_stdout(StartOfOutput()):
        return {
            result.name: function
            for result in results
            if result.status in ("passed", "failed") and (function := code.function(result.name))
        }
