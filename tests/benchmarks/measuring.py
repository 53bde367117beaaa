"""Time a whole command, with every process that it starts."""

import os
import subprocess
import sys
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


# A process's peak memory starts at its parent's, so a small one in between starts the command.
_STOPWATCH = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
print(f"\\n{wall} {cpu} {usage.ru_maxrss / 1024}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


def measure(command, cwd=None, exits=(0,), **env):
    done = subprocess.run(
        [sys.executable, "-ISc", _STOPWATCH, *map(str, command)],
        cwd=cwd,
        env=environment(**env),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert done.returncode in exits, done.stdout.decode(errors="replace")[-3000:]
    return Cost(*map(float, done.stdout.splitlines()[-1].split()))


def median(times, run):
    return sorted(run() for _ in range(times))[times // 2]


def row(label, text):
    print(f"{label:<58}{text}", flush=True)
