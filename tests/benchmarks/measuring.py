"""Time a whole command, with every process that it starts."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

AUTOGRADER = [sys.executable, "-m", "autograder"]


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_mb: float
    """Of the largest single process."""

    def then(self, other):
        return Cost(self.wall + other.wall, self.cpu + other.cpu, max(self.peak_mb, other.peak_mb))


def environment(**more):
    """Warm bytecode and one BLAS thread, for every side alike."""
    inherited = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    return inherited | {"OPENBLAS_NUM_THREADS": "1"} | {k: str(v) for k, v in more.items()}


def measure(command, cwd=None, exits=(0,), **env):
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        cwd=cwd,
        env=environment(**env),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    with process.stdout:
        output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in exits, output.decode(errors="replace")[-3000:]
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(times, run):
    return sorted(run() for _ in range(times))[times // 2]


def row(label, text):
    print(f"{label:<58}{text}", flush=True)
