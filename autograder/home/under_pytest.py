"""An exercise as a pytest test, whose failure leads a debugger into the student's code."""

import copy
import os
import signal
import sys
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


def hold_the_clock(hold: bool) -> None:
    """Time spent at a breakpoint is no endless loop. Windows has no such clock."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, [signal.SIGALRM])


def failure(name: str) -> CheckFailed | None:
    # A stray plt.show() must not wait for its window to be closed.
    os.environ.setdefault("MPLBACKEND", "Agg")
    hold_the_clock(sys.gettrace() is not None or any(each in sys.modules for each in _DEBUGGERS))
    handout = Handout()
    suite, work = handout.suite, handout.work
    code = StudentCode(handout.folder, work, suite.seconds)
    runner = InProcessRunner(suite, work, code)
    try:
        result = runner.grade(name)
        if result.status == "passed":
            return None
        failed = CheckFailed(exercise_text(result, width=_WIDTH))
        case = _counterexample(result, runner.attempts)
        code.forget_modules()
        if case is None or (function := code.function(name)) is None:
            return failed
        return failed.with_traceback(_repeat(function, case, suite.seconds))
    finally:
        code.forget_modules()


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
