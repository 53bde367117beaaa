"""What this computer offers."""

import os
import sys

# Outside Linux, fork is missing or unsafe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
