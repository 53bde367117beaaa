"""Time as a student is charged for it: computing or asleep, but not waiting for a core."""

import os
import time
from pathlib import Path

from .process import Stopped

TICK_SECONDS = 0.025
MAX_THREADS = 256

_BACKSTOP_SECONDS = 30
_BACKSTOP_FACTOR = 30


class Stopwatch:
    """Times one wait by sampling the child. Without /proc, it goes by the wall clock."""

    def __init__(self, pid: int, seconds: float) -> None:
        self._pid = pid
        self._seconds = seconds
        self._sampled_at = time.monotonic()
        self._first_cpu: float | None = None
        self._asleep = 0.0
        self._elapsed = 0.0

    def check(self) -> None:
        """Raise Stopped if the time is up. Call it at least once a tick; most calls are free."""
        now = time.monotonic()
        if now - self._sampled_at < TICK_SECONDS:
            return
        # A long gap means that the grader itself was held up, which is not the student's doing.
        interval = min(now - self._sampled_at, 4 * TICK_SECONDS)
        self._sampled_at = now
        self._elapsed += interval
        allowed = f"{self._seconds:.3g} s"
        try:
            computing = self._sample(interval)
        except OSError:
            if self._elapsed > self._seconds:
                raise Stopped("timeout", f"Your code did not finish within {allowed}.") from None
            return
        if computing + self._asleep > self._seconds:
            if computing >= self._asleep:
                cause = f"still computing after {allowed}: look for a loop that never ends"
            else:
                cause = f"still waiting after {allowed}: look for a sleep or a wait that never ends"
            raise Stopped("timeout", f"Your code was {cause}.")
        if self._elapsed > _BACKSTOP_SECONDS + _BACKSTOP_FACTOR * self._seconds:
            raise Stopped("timeout", f"Your code made no progress in {self._elapsed:.0f} s.")

    def _sample(self, interval: float) -> float:
        """Count `interval` as sleep if the child sleeps now, and return its CPU time so far."""
        process = Path(f"/proc/{self._pid}")
        fields = _status_fields(process)
        cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        threads = int(fields[17])
        if threads > MAX_THREADS:
            raise Stopped("crashed", f"Your code started more than {MAX_THREADS} threads.")
        if not _is_busy(fields) and (threads == 1 or not _has_busy_thread(process)):
            self._asleep += interval
        # Starting at the first sample gives away one tick, and spares quick replies any sampling.
        if self._first_cpu is None:
            self._first_cpu = cpu
        return cpu - self._first_cpu


def _status_fields(task: Path) -> list[bytes]:
    """The fields of proc_pid_stat(5), from the state onwards."""
    return (task / "stat").read_bytes().rpartition(b")")[2].split()


def _is_busy(fields: list[bytes]) -> bool:
    """Running, or queueing for a core or the disk."""
    return fields[0] in (b"R", b"D")


def _has_busy_thread(process: Path) -> bool:
    try:
        return any(_is_busy(_status_fields(thread)) for thread in (process / "task").iterdir())
    except (OSError, IndexError):
        return True  # A thread has just ended, so it was running.
