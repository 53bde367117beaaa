"""Fork a child of the template, and confine it before it reads its first request."""

import gc
import os
import resource
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ..runtime import startup
from .control import Settings, scratch_folder
from .methods import Method

_MAX_DESCRIPTORS = 64


class Walls(Protocol):
    """What keeps a child from the files that are not its own."""

    def prepare(self, scratch: Path, user: int) -> tuple[str, Callable[[], None]]:
        """The scratch folder's path as a child will see it, and the function that shuts it in."""


class _NoWalls:
    def prepare(self, scratch: Path, user: int) -> tuple[str, Callable[[], None]]:
        return str(scratch), lambda: None


class Forker:
    """Does all that it can before the fork: in a new child, every page touched is a page fault."""

    def __init__(self, settings: Settings) -> None:
        self._serve = startup.load_serve(settings.serve)
        self._libraries = settings.libraries
        self._walls, self._load_filter = _confinement(settings)
        self._root = Path(settings.root)
        self._slot: int | None = None
        self._prepared: dict[int, tuple[str, Callable[[], None]]] = {}
        self._descriptors: set[int] = set()
        self._pid = os.getpid()
        for name in ("LD_LIBRARY_PATH", "PYTHONHOME"):
            os.environ.pop(name, None)
        tempfile.tempdir = None
        gc.collect()
        gc.freeze()
        self._memory_bytes = startup.address_space() + settings.memory_mb * 2**20

    def fork(self, slot: int, user: int, requests: int, replies: int) -> int:
        if slot != self._slot:
            self._turn_to(slot, user)
        pid = os.fork()
        if pid == 0:
            startup.live(lambda: self._set_up(requests, replies), requests, replies)
        return pid

    def _turn_to(self, slot: int, user: int) -> None:
        if slot not in self._prepared:
            self._prepared[slot] = self._walls.prepare(scratch_folder(self._root, slot), user)
            self._descriptors = startup.open_descriptors()
        self._home, self._shut_in = self._prepared[slot]
        os.environ.update(HOME=self._home, TMPDIR=self._home, MPLCONFIGDIR=self._home)
        self._slot = slot

    def _set_up(self, requests: int, replies: int) -> startup.Serve:
        os.setpgid(0, 0)
        startup.silence_standard_streams()
        startup.limit_resources(self._memory_bytes)
        startup.lower_limit(resource.RLIMIT_NOFILE, _MAX_DESCRIPTORS)
        self._shut_in()
        os.chdir(self._home)
        startup.close_descriptors(self._descriptors - {requests, replies})
        startup.die_with_parent(self._pid)
        self._load_filter()
        # Libraries out of reach would otherwise show up as the students' import errors.
        for library in self._libraries:
            os.close(os.open(library, os.O_RDONLY))
        return self._serve


def _confinement(settings: Settings) -> tuple[Walls, Callable[[], None]]:
    """Imports are late: without confinement, libseccomp need not be installed."""
    method = Method[settings.method]
    if method is Method.NONE:
        return _NoWalls(), lambda: None
    from .syscalls import SyscallFilter

    libraries = [Path(path) for path in settings.libraries]
    hidden = [Path(path) for path in settings.hidden]
    if method is Method.JAIL:
        from .jail import Jail

        return Jail(Path(settings.root), libraries, hidden), SyscallFilter().load
    from .landlock import Landlock

    return Landlock(libraries, hidden), SyscallFilter().load
