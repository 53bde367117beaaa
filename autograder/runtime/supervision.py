"""The parent's side of a child: wait for its messages, and say why it stopped."""

import signal
import time
from collections.abc import Callable
from typing import Protocol

from ..errors import GraderFault
from . import framing
from .pipes import Pipes
from .process import GARBAGE, Stopped
from .scratch import OVERFLOW, Scratch
from .startup import CHANNEL_CLOSED_STATUS
from .stopwatch import TICK_SECONDS, Stopwatch

_START_SECONDS = 60
_SCRATCH_CHECK_SECONDS = 0.1
_OUT_OF_MEMORY = "Your code used more memory than it is allowed."
_CLOSED = "Your code closed a file descriptor that the grader uses to collect its results."
_WINDOWS_SEGFAULTS = (0xC0000005, 0xC00000FD)


class Process(Protocol):
    pid: int

    def exit_code(self) -> int | None:
        """None while it runs; minus the signal's number if one ended it."""

    def end(self) -> None:
        """Kill it if need be, and wait until it is gone. Called once."""


class SupervisedChild:
    """The `Child` of every launcher. `release` is called once the process is gone."""

    def __init__(
        self, process: Process, pipes: Pipes, scratch: Scratch, release: Callable[[], None]
    ) -> None:
        self._process = process
        self._pipes = pipes
        self._scratch = scratch
        self._release = release
        self._inbox = framing.Inbox()
        self._hung_up = False
        self._stopped: Stopped | None = None
        self._scratch_checked_at = time.monotonic()

    def wait_until_ready(self) -> None:
        """No student code has run yet, so whatever goes wrong here is the grader's fault."""
        try:
            kind, payload = self._next_frame(_START_SECONDS)
        except Stopped as stopped:
            kind, payload = framing.FAILED, f"it ended early ({stopped.status})".encode()
        if kind != framing.READY:
            self.close()
            cause = payload.decode(errors="replace") or "out of memory"
            raise GraderFault(f"A process for student code could not be set up: {cause}")

    def send(self, message: bytes) -> None:
        if self._stopped is None:
            self._pipes.write(framing.frame(framing.MESSAGE, message))

    def receive(self, seconds: float) -> bytes:
        if self._stopped is None:
            try:
                kind, payload = self._next_frame(seconds)
                if kind == framing.MESSAGE:
                    return payload
                raise _explain_last_words(kind, payload)
            except Stopped as stopped:
                self._stop(stopped)
                raise
        raise self._stopped

    def close(self) -> None:
        self._stop(Stopped("crashed", "Your code's process had already been closed."))

    def _stop(self, why: Stopped) -> None:
        if self._stopped is None:
            self._stopped = why
            self._process.end()
            self._pipes.close()
            self._release()

    def _next_frame(self, seconds: float) -> tuple[bytes, bytes]:
        stopwatch = Stopwatch(self._process.pid, seconds)
        while True:
            try:
                if (frame := self._inbox.take()) is not None:
                    return frame
            except framing.Garbage:
                raise Stopped("crashed", GARBAGE) from None
            stopwatch.check()
            self._check_scratch()
            if not self._hung_up:
                data = self._pipes.read(TICK_SECONDS)
                self._hung_up = data == b""
                self._inbox.add(data or b"")
            elif (code := self._process.exit_code()) is not None:
                raise _explain_exit(code)
            else:
                time.sleep(0.002)  # A dying process closes its pipes just before it is dead.

    def _check_scratch(self) -> None:
        if time.monotonic() - self._scratch_checked_at >= _SCRATCH_CHECK_SECONDS:
            if self._scratch.overflows(self._process.pid):
                raise Stopped("crashed", OVERFLOW)
            self._scratch_checked_at = time.monotonic()


def _explain_last_words(kind: bytes, payload: bytes) -> Stopped:
    if kind == framing.OUT_OF_MEMORY:
        return Stopped("out_of_memory", _OUT_OF_MEMORY)
    if kind == framing.FAILED:
        error = "".join(
            c if c.isprintable() else " " for c in payload[:200].decode(errors="replace")
        )
        return Stopped("crashed", f"Your code broke the program that was running it ({error}).")
    return Stopped("crashed", GARBAGE)


def _explain_exit(code: int) -> Stopped:
    if code == CHANNEL_CLOSED_STATUS:
        return Stopped("crashed", _CLOSED)
    if code == -signal.SIGSEGV or code in _WINDOWS_SEGFAULTS:
        return Stopped("crashed", "Your code crashed Python with a segmentation fault.")
    if code >= 0:
        return Stopped("crashed", f"Your code ended Python itself, as os._exit({code}) does.")
    if code == -signal.SIGKILL:
        # The grader kills only after it has a reason, so this is the kernel reclaiming memory.
        return Stopped("out_of_memory", "Your code was killed, most likely for using much memory.")
    if code == -signal.SIGXFSZ:
        return Stopped("crashed", OVERFLOW)
    return Stopped("crashed", f"Your code was ended by signal {-code} ({signal.strsignal(-code)}).")
