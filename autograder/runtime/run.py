"""Put an exercise's checks to a student's code, in as few child processes as is fair."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import wire
from .child import FATAL, MAX_FAILURES, MAX_PRINTED
from .judge import Objection, Shortcut, verdict
from .outputs import Opaque, Raised
from .process import GARBAGE, Child, Launcher, Stopped
from .suite import Check, Suite
from .work import Work

_MAX_HEADER_BYTES = 8 * 2**20
_FLOOD_BYTES = 2**20
# Limits are ten times what the slowest right answer needs, so a tenth still tells slow from stuck.
_SHORT = 0.1
# Loading may rightly take long (a large library), however short the limit for a check is.
_LOAD_SECONDS = 4.0
_STOPS_BEFORE_GIVING_UP = 3


@dataclass
class CheckRun:
    check: Check
    outputs: list[Any] = field(default_factory=list)
    """One for each call that was made: all of them, unless the check was stopped."""
    verdicts: list[bool | Objection] = field(default_factory=list)
    stopped: Stopped | None = None
    as_expected: bool = False
    """The outputs were right and are the reference's own, to save decoding them."""

    @property
    def failures(self) -> int:
        return len(self.verdicts) - self.verdicts.count(True)

    @property
    def right(self) -> bool:
        return self.as_expected or (not self.stopped and not self.failures)


@dataclass
class Attempt:
    """Everything that came of running one exercise. `runs` is empty if it did not load."""

    runs: list[CheckRun] = field(default_factory=list)
    load_error: Raised | Stopped | None = None
    forgiven: list[Raised] = field(default_factory=list)
    skipped_stray_code: Stopped | None = None
    printed: bytes = b""

    @property
    def right(self) -> bool:
        return bool(self.runs) and all(run.right for run in self.runs)


class Runner:
    """Runs one student's exercises. They share a child for as long as all goes well."""

    def __init__(self, suite: Suite, work: Work, launcher: Launcher) -> None:
        self._suite = suite
        self._work = work
        self._launcher = launcher
        self._child: Child | None = None

    def close(self) -> None:
        if self._child is not None:
            self._child.close()
            self._child = None

    def run(self, name: str, checks: Sequence[Check]) -> Attempt:
        if self._child is not None:
            # Earlier code may have spoilt this child, so only a faultless run in it counts.
            attempt = self.run_until_wrong(name, checks, self._suite.seconds * _SHORT)
            if attempt.right:
                return attempt
        return self.run_afresh(name, checks)

    def run_until_wrong(self, name: str, checks: Sequence[Check], seconds: float) -> Attempt:
        attempt = Attempt()
        for run in self.converse(attempt, name, checks, seconds):
            attempt.runs.append(run)
            if not run.right:
                break
        if not attempt.right:
            self.close()
        return attempt

    def run_afresh(self, name: str, checks: Sequence[Check]) -> Attempt:
        """Run every check, in a new child at first and after each one that stops it."""
        self.close()
        attempt, seconds = Attempt(), self._suite.seconds
        while remaining := checks[len(attempt.runs) :]:
            runs = list(self.converse(attempt, name, remaining, seconds))
            if not runs:
                if isinstance(attempt.load_error, Stopped) and not attempt.skipped_stray_code:
                    attempt.skipped_stray_code, attempt.load_error = attempt.load_error, None
                    continue
                if not attempt.runs:
                    return attempt
                runs = [CheckRun(remaining[0], stopped=attempt.runs[-1].stopped)]
            attempt.runs += runs
            stopped = runs[-1].stopped
            if stopped and stopped.status == "timeout":
                seconds = self._suite.seconds * _SHORT
            if _is_hopeless(attempt.runs):
                attempt.runs += [CheckRun(c, stopped=stopped) for c in checks[len(attempt.runs) :]]
        return attempt

    def converse(
        self, attempt: Attempt, name: str, checks: Sequence[Check], seconds: float
    ) -> Iterator[CheckRun]:
        """Load the function, then yield each check's run until one stops the child."""
        if self._child is None:
            self._child = self._launcher.start(self._work.files | self._suite.given)
        child = self._child
        definitions_only = attempt.skipped_stray_code is not None
        requests = [check.request for check in checks]
        child.send(
            pickle.dumps((self._work.entries[name], name, seconds, definitions_only, requests))
        )
        try:
            _, printed, message = _split(child.receive(self._suite.seconds + _LOAD_SECONDS))
            found, attempt.load_error, attempt.forgiven = _read_loading(message)
        except Stopped as stopped:
            attempt.load_error = stopped
            self.close()
            return
        attempt.printed = attempt.printed or printed
        for check in checks if found else ():
            try:
                # The child's own timer goes first, and says where the code was.
                reply = child.receive(1.2 * seconds * check.patience + 0.3)
                size, printed, message = _split(reply)
                run = read_check(check, message, size, self._suite)
            except Stopped as stopped:
                run, printed = CheckRun(check, stopped=stopped), b""
            if check.public and len(attempt.printed) <= MAX_PRINTED:
                attempt.printed += printed
            if run.stopped:
                self.close()
            yield run
            if run.stopped:
                return


def _is_hopeless(runs: list[CheckRun]) -> bool:
    """Several checks have been stopped, and not one call has ever come back."""
    return len(runs) >= _STOPS_BEFORE_GIVING_UP and all(
        run.stopped and len(run.outputs) <= 1 for run in runs
    )


def _split(reply: bytes) -> tuple[int, bytes, bytes]:
    try:
        size, printed, message = reply.split(b"\0", 2)
        return int(size[:18]), printed[: MAX_PRINTED + 1], message
    except ValueError:
        raise Stopped("crashed", GARBAGE) from None


def _decode(message: bytes) -> Any:
    try:
        return wire.loads(message, (Opaque, Raised), _MAX_HEADER_BYTES)
    except wire.WireError:
        raise Stopped("crashed", GARBAGE) from None


def _read_loading(message: bytes) -> tuple[bool, Raised | None, list[Raised]]:
    match _decode(message):
        case tuple([bool(found), None | Raised() as error, list(forgiven)]) if all(
            isinstance(failure, Raised) for failure in forgiven
        ):
            return found, error, forgiven[:MAX_FAILURES]
    raise Stopped("crashed", GARBAGE)


def read_check(check: Check, message: bytes, printed_bytes: int, suite: Suite) -> CheckRun:
    cases = check.cases
    shortcut = Shortcut.of(check)
    if shortcut and (departures := shortcut.departures(message)) is not None:
        run = CheckRun(
            check, check.expected.copy(), [True] * len(cases), as_expected=not departures
        )
        for index, output in departures.items():
            run.outputs[index] = output
            run.verdicts[index] = len(cases[index].accepted) > 1 and verdict(cases[index], output)
        return run
    outputs = _decode(message)
    if not isinstance(outputs, list) or not 0 < len(outputs) <= len(cases):
        raise Stopped("crashed", GARBAGE)
    run = CheckRun(check, outputs, list(map(verdict, cases, outputs)))
    last = outputs[-1]
    if isinstance(last, Raised) and last.kind in FATAL:
        run.stopped = _why_stopped(last, printed_bytes, suite)
    elif len(outputs) < len(cases):
        raise Stopped("crashed", GARBAGE)
    return run


def _why_stopped(error: Raised, printed_bytes: int, suite: Suite) -> Stopped:
    where = "".join(f" at line {line} of {file}" for file, line, _ in error.frames[-1:])
    if error.kind == MemoryError.__name__:
        return Stopped(
            "out_of_memory", f"Your code needed more than {suite.memory_mb} MB of memory{where}."
        )
    if printed_bytes > _FLOOD_BYTES:
        return Stopped("timeout", f"Your code was printing without end{where} when time ran out.")
    if error.text == "waiting":
        return Stopped("timeout", f"Your code was asleep or waiting{where} when time ran out.")
    return Stopped(
        "timeout", f"Your code was still running{where} when time ran out. Does every loop end?"
    )
