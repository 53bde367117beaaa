"""The private folder that holds all of one launcher's scratch folders.

The grader and its templates share a lock on it. Whoever finds one unlocked removes it: the last
of them to leave, or after a power cut the next run.
"""

import fcntl
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from ..runtime.scratch import remove

_PREFIX = "autograder-sandbox-"


def create(base: Path) -> tuple[Path, int]:
    """A new workspace, and the descriptor that keeps it alive."""
    while True:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=base))
        # Another grader's sweep may take the folder before it is locked.
        with suppress(FileNotFoundError):
            lock = os.open(folder, os.O_RDONLY)
            fcntl.flock(lock, fcntl.LOCK_SH)
            if folder.exists():
                return folder, lock
            os.close(lock)


def sweep(base: Path) -> None:
    """Remove this user's workspaces that nobody holds."""
    for folder in base.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                if os.fstat(lock).st_uid == os.geteuid():
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    remove(folder)
            finally:
                os.close(lock)
