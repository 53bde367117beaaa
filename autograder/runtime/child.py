"""The student's side of a run: load a module, make the calls, report plain data.

Nothing here is trusted, and nothing here knows an expected value.
"""

import io
import os
import pickle
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from . import wire
from .loader import Importer
from .outputs import TOO_LARGE, Raised, snapshot, table_snapshot
from .process import MAX_MESSAGE_BYTES, Channel
from .suite import Hook
from .timer import OutOfTime, time_limit

MAX_PRINTED = 2000
MAX_FAILURES = 5
FATAL = (OutOfTime.__name__, MemoryError.__name__)
"""After one of these, the rest of the check's calls are not made."""


class _Printed(io.RawIOBase):
    """Keeps the start of what is written and counts the rest."""

    def __init__(self) -> None:
        self.start = b""
        self.size = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if len(self.start) <= MAX_PRINTED:
            self.start += bytes(data[: MAX_PRINTED + 1])
        self.size += len(data)
        return len(data)


def invoke(function: Callable[..., Any], driver: Hook | None, args: tuple[Any, ...]) -> Any:
    return function(*args) if driver is None else driver.resolve()(function, *args)


def seed_global_generators() -> None:
    """So that code which draws from them gets the same result in every run."""
    for name in ("random", "numpy.random"):
        if name in sys.modules:
            sys.modules[name].seed(0)


def serve(channel: Channel) -> None:
    """Answer each request with one reply for the loading, then one for each check."""
    importer = None
    warnings.simplefilter("default", RuntimeWarning)
    sys.dont_write_bytecode = True
    sys.argv[1:] = []
    while True:
        try:
            file, name, seconds, definitions_only, checks = pickle.loads(channel.receive())
        except EOFError:
            return
        importer = importer or Importer(os.getcwd(), seconds, definitions_only)  # noqa: PTH109
        reply = _replier(channel, os.fsencode(importer.folder + os.sep))
        seed_global_generators()
        function, error = _load(importer, file, name)
        reply((function is not None, error, importer.failures[:MAX_FAILURES]))
        if function is not None:
            for check in checks:
                reply(run_check(importer, function, check, seconds))


def _replier(channel: Channel, folder: bytes) -> Callable[[Any], None]:
    """Take over the standard streams. Each reply carries what was printed since the last."""
    printed = _Printed()
    stream = io.TextIOWrapper(io.BufferedWriter(printed), "utf-8", "replace")
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = stream

    def reply(content: Any) -> None:
        if not stream.closed:
            stream.flush()
        message = wire.dumps(content)
        if len(message) > MAX_MESSAGE_BYTES // 2:
            message = wire.dumps([TOO_LARGE] * len(content))
        # Warnings name their file in full, and the scratch folder means nothing to a student.
        start = printed.start.replace(b"\0", b"").replace(folder, b"")
        channel.send(b"%d\0%b\0%b" % (printed.size, start, message))
        printed.start, printed.size = b"", 0

    return reply


def _load(
    importer: Importer, file: str, name: str
) -> tuple[Callable[..., Any] | None, Raised | None]:
    importer.wanted.add(name)
    try:
        function = getattr(importer.load(file), name, None)
    except BaseException as error:
        importer.failures = []
        return None, importer.describe(error)
    return (function if callable(function) else None), None


def run_check(
    importer: Importer, function: Callable[..., Any], request: bytes, seconds: float
) -> list[Any]:
    room, calls, expects_tables, patience = pickle.loads(request)
    keep = table_snapshot if expects_tables else snapshot
    outputs: list[Any] = []
    try:
        with time_limit(seconds * patience):
            for driver, args in calls:
                try:
                    outputs.append(keep(invoke(function, driver, args), room))
                except (OutOfTime, MemoryError):
                    raise
                except BaseException as error:
                    outputs.append(importer.describe(error))
    except OutOfTime as error:
        outputs[len(calls) - 1 :] = []
        outputs.append(importer.describe(error))
    except MemoryError as error:
        # The frames keep the memory alive, and NumPy raises a subclass with another name.
        traceback.clear_frames(error.__traceback__)
        outputs.append(Raised(MemoryError.__name__, "", importer.describe(error).frames))
    return outputs
