"""Worker processes that take one task at a time, so that a slow task holds up no other.

The standard pools will not do: when one of their workers dies, every task is lost or hangs.
"""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from ..errors import GraderFault, InputError
from ..machine import START_METHOD
from ..runtime.startup import die_with_parent

T = TypeVar("T")
R = TypeVar("R")

_FAULTS_IN_A_ROW = 10
_SECONDS_TO_CLEAR_UP = 5


@dataclass(frozen=True)
class Fault:
    """Why a task has no result."""

    reason: str

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        if isinstance(error, GraderFault | InputError):
            return cls(str(error))
        place = traceback.extract_tb(error.__traceback__)[-1:]
        where = "".join(f" ({frame.filename}, line {frame.lineno})" for frame in place)
        return cls(f"{type(error).__name__}: {error}{where}")


class Workers(Generic[T, R]):
    """Each worker enters `opener()` once, and calls what that yields with each of its tasks."""

    def __init__(
        self, opener: Callable[[], AbstractContextManager[Callable[[T], R]]], most: int
    ) -> None:
        self._opener = opener
        self._most = most
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, str] = {}

    def __enter__(self) -> "Workers[T, R]":
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self._processes.values():
            process.terminate()
        for connection in list(self._processes):
            self._retire(connection)

    def warm_up(self, count: int) -> None:
        """Start workers ahead of their tasks. `map` starts any more that it needs."""
        while len(self._processes) < min(count, self._most):
            self._idle.append(self._start())

    def map(self, tasks: Iterable[tuple[str, T]]) -> Iterator[tuple[str, R | Fault]]:
        """Each task's key and result, as they finish."""
        waiting = iter(tasks)
        faults = 0
        self._hand_out(waiting)
        while self._busy:
            finished = [self._collect(ready) for ready in wait(self._busy)]
            for _, result in finished:
                faults = faults + 1 if isinstance(result, Fault) else 0
            if faults < _FAULTS_IN_A_ROW:
                self._hand_out(waiting)
            yield from finished
        for key, _ in waiting:
            yield key, Fault(f"Not tried, after {faults} faults in a row.")

    def _hand_out(self, waiting: Iterator[tuple[str, T]]) -> None:
        while len(self._busy) < self._most and (keyed := next(waiting, None)):
            connection = self._idle.pop() if self._idle else self._start()
            self._busy[connection], task = keyed
            with suppress(ConnectionError):  # `_collect` reports the death.
                connection.send(task)

    def _collect(self, connection: Any) -> tuple[str, R | Fault]:
        key = self._busy.pop(connection)
        try:
            result = connection.recv()
        except (EOFError, OSError):
            return key, Fault(f"A worker process died, with status {self._retire(connection)}.")
        if isinstance(result, Fault):
            self._retire(connection)
        else:
            self._idle.append(connection)
        return key, result

    def _start(self) -> Connection:
        context: Any = multiprocessing.get_context(START_METHOD)
        try:
            ours, theirs = multiprocessing.Pipe()
            process = context.Process(target=_work, args=(self._opener, theirs, os.getpid()))
            with theirs:
                process.start()
        except OSError as error:
            raise GraderFault(f"A worker could not be started: {error}") from error
        self._processes[ours] = process
        return ours

    def _retire(self, connection: Connection) -> int | None:
        process = self._processes.pop(connection)
        process.join(_SECONDS_TO_CLEAR_UP)
        process.kill()
        process.join()
        connection.close()
        return process.exitcode


def _work(
    opener: Callable[[], AbstractContextManager[Callable[[T], R]]],
    connection: Connection,
    parent: int,
) -> None:
    """A worker ends at its first fault, since whatever it opened may be broken."""
    gc.freeze()
    # Ctrl-C is the main process's to answer. Unlike SIG_IGN, a handler is not passed on.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        if sys.platform == "linux":
            die_with_parent(parent)
        with opener() as function:
            while True:
                connection.send(function(connection.recv()))
    except Exception as error:
        with suppress(OSError):  # The main process has gone.
            connection.send(Fault.of(error))
