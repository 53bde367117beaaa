"""An exercise as a pytest test, whose failure leads a debugger into the student's code."""

import copy
import math
import os
import signal
import sys
from contextlib import nullcontext
from types import FrameType, TracebackType
from typing import Any

from ..feedback.text import exercise_text
from ..runtime.child import invoke, seed_global_generators
from ..runtime.results import ExerciseResult
from ..runtime.run import Attempt
from ..runtime.show import call_text
from ..runtime.suite import Case
from ..runtime.timer import OutOfTime, time_limit
from .folder import Handout
from .in_process import Function, InProcessRunner, StudentCode

_DEBUGGERS = ("pydevd", "debugpy")
_WIDTH = 88


class CheckFailed(AssertionError):
    """Its traceback ends in the student's function, as it stood in the smallest failing call."""


class Checker:
    def __init__(self) -> None:
        self.handout = Handout()
        self._debugging = any(name in sys.modules for name in _DEBUGGERS)
        # A stray plt.show() must not wait for its window to be closed.
        os.environ.setdefault("MPLBACKEND", "Agg")

    def stop_the_clock(self) -> None:
        """Time spent at a breakpoint is no endless loop."""
        self._debugging = True
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_REAL, 0)

    def failure(self, name: str) -> CheckFailed | None:
        suite, work = self.handout.suite, self.handout.work
        code = StudentCode(self.handout.folder, work, suite.seconds)
        runner = InProcessRunner(suite, work, code)
        # An outer limit takes over from those inside it.
        with time_limit(math.inf) if self._debugging else nullcontext():
            result = runner.grade(name)
            if result.status == "passed":
                return None
            failure = CheckFailed(exercise_text(result, width=_WIDTH))
            case = _counterexample(result, runner.attempts)
            code.forget_modules()
            if case is None or (function := code.function(name)) is None:
                return failure
            return failure.with_traceback(_repeat(function, case, suite.seconds))


def _counterexample(result: ExerciseResult, attempts: list[Attempt]) -> Case | None:
    if result.counterexample is None or result.status == "out_of_memory":
        return None
    cases = (case for run in attempts[0].runs for case in run.check.cases)
    call = result.counterexample.call
    return next((c for c in cases if call_text(result.name, c.driver, c.args) == call), None)


def _repeat(function: Function, case: Case, seconds: float) -> TracebackType | None:
    """Where the call raised; or, if it only gave a wrong result, where it returned."""
    returned: TracebackType | None = None

    def watch(frame: FrameType, event: str, _result: Any) -> None:
        nonlocal returned
        if event == "return" and frame.f_code is getattr(function, "__code__", None):
            returned = TracebackType(None, frame, frame.f_lasti, frame.f_lineno)

    seed_global_generators()
    arguments, earlier = copy.deepcopy(case.args), sys.getprofile()
    try:
        with time_limit(seconds / 4):
            sys.setprofile(watch)
            invoke(function, case.driver, arguments)
    except (Exception, SystemExit, OutOfTime) as error:
        return _own_frames(error.__traceback__, function)
    finally:
        sys.setprofile(earlier)
    return returned


def _own_frames(trace: TracebackType | None, function: Function) -> TracebackType | None:
    """Only the frames in the function's file: a debugger stops in the last."""
    if trace is None:
        return None
    frames = []
    while trace is not None:
        if trace.tb_frame.f_globals.get("__name__") == function.__module__:
            frames.append((trace.tb_frame, trace.tb_lasti, trace.tb_lineno))
        trace = trace.tb_next
    for frame in reversed(frames):
        trace = TracebackType(trace, *frame)
    return trace
