"""A limit that interrupts student code from inside, so that we can say where it was.

The parent enforces the real limit: code can ignore this one, and Windows does not have it.
"""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_TICK = 0.05
# A starved process still gets a longer turn than this between two ticks; a sleeping one does not.
_ASLEEP = 0.0003
_ticking = False


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` in a student's loop does not swallow it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise OutOfTime after `seconds` of computing or sleeping. An outer limit takes over."""
    global _ticking
    if _ticking or not hasattr(signal, "setitimer"):
        yield
        return
    computing = sleeping = 0.0
    last = time.process_time()

    def tick(_signal: int, _frame: FrameType | None) -> None:
        nonlocal computing, sleeping, last
        used = time.process_time() - last
        computing += used
        sleeping += _TICK if used < _ASLEEP else 0.0
        last = time.process_time()
        if _ticking and computing + sleeping > seconds:
            raise OutOfTime("waiting" if sleeping > computing else "running")

    signal.signal(signal.SIGALRM, tick)
    _ticking = True
    signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        _ticking = False
        signal.setitimer(signal.ITIMER_REAL, 0)
