"""`python check.py`. Whatever only one option needs is imported when it is asked for."""

import argparse
import io
import shutil
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import PureWindowsPath

from ..errors import GraderFault, InputError
from ..runtime.grade import grade_each
from ..runtime.local import LocalLauncher
from ..runtime.results import ExerciseResult
from ..runtime.suite import Suite
from .console import SPELL_OUT, report, summary
from .folder import Handout, find_exercise
from .names import FEEDBACK_PAGE

_INTERRUPTED = 130


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELL_OUT, line_buffering=True)
    try:
        return 0 if _run(Handout(), _parse()) else 1
    except (InputError, GraderFault) as error:
        print(f"Error: {error}", file=sys.stderr)
        return error.exit_code
    except BrokenPipeError:
        return 1
    except OSError as error:
        print(f"Error: {error.filename}: {error.strerror}", file=sys.stderr)
        return InputError.exit_code
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python check.py",
        description="Run the public checks. The exit status is 0 only if all that ran passed.",
    )
    parser.add_argument("exercises", nargs="*", metavar="EXERCISE", help="default: all of them")
    for option, purpose in {
        "--html": f"also write the report, with pictures, to {FEEDBACK_PAGE}",
        "--zip": "check every exercise, then pack your files to hand in",
        "--experiments": "draw the experiments with your functions (needs matplotlib)",
    }.items():
        parser.add_argument(option, action="store_true", help=purpose)
    return parser.parse_intermixed_args()


def _run(handout: Handout, options: argparse.Namespace) -> bool:
    # Completion in a shell gives `./td0_update.py` or `.\td0_update.py`.
    stems = [PureWindowsPath(name).name.removesuffix(".py") for name in options.exercises]
    named = [find_exercise(handout.suite, stem).name for stem in stems]
    chosen = set(handout.names if options.zip or not named else named)
    if options.experiments:
        from . import plots

        experiments = plots.choose_experiments(handout, named)
        chosen.update(name for experiment in experiments for name in experiment.needs)

    results = _check(handout, chosen, with_pictures=options.html)
    succeeded = all(result.status == "passed" for result in results)
    if options.html:
        _write_page(handout, results)
    if options.experiments:
        succeeded &= plots.draw(handout, experiments, results)
    if options.zip:
        from .hand_in import pack

        path, remarks = pack(handout, results)
        print(f"\nHand in {path}", *remarks, sep="\n    ")
    return succeeded


def _check(handout: Handout, names: Collection[str], with_pictures: bool) -> list[ExerciseResult]:
    suite = handout.suite if with_pictures else _without_pictures(handout.suite)
    width = max(40, min(shutil.get_terminal_size().columns - 1, 100))
    print(f"{suite.title}: the public checks\n")
    results: list[ExerciseResult] = []
    with LocalLauncher(suite.preload, suite.memory_mb) as launcher:
        for result in grade_each(suite, handout.work, launcher, names):
            print(report(result, results, width))
            results.append(result)
    print(summary(results, width))
    return results


def _without_pictures(suite: Suite) -> Suite:
    """A terminal shows none, and drawing them takes longer than checking."""
    exercises = [
        replace(exercise, checks=[replace(check, picture=None) for check in exercise.checks])
        for exercise in suite.exercises
    ]
    return replace(suite, exercises=exercises)


def _write_page(handout: Handout, results: list[ExerciseResult]) -> None:
    from ..feedback.model import at_home
    from ..feedback.page import render_page

    path = handout.folder / FEEDBACK_PAGE
    page = render_page(at_home(handout.suite.title, results, handout.work))
    path.write_text(page, encoding="utf-8")
    print(f"\nWrote {path}")
