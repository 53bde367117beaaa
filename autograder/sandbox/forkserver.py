"""The template process, from the inside.

Every child starts as a copy of this process, so nothing of a student's may ever pass through it,
not even a file's name. It hands each child two pipes that it never reads.
"""

import gc
import json
import os
import resource
import select
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from autograder.runtime import startup
from autograder.sandbox import workspace
from autograder.sandbox.methods import Method
from autograder.sandbox.settings import Settings

_COMMON_MODULES = """
    numpy numpy.random numpy.linalg numpy.typing
    __future__ bisect collections copy dataclasses fractions functools heapq itertools math
    operator random time typing warnings
"""
_MAX_DESCRIPTORS = 64
_IDLE_MILLISECONDS = 1000


def main() -> None:
    control_fd, workspace_lock, grader = map(int, sys.argv[1:4])
    sys.argv = [""]
    base = Path.cwd().parent
    children: set[int] = set()
    try:
        control = socket.socket(fileno=control_fd)
        settings = Settings(**json.loads(control.recv(2**20)))
        _warm_up(settings)
        _answer_requests(control, grader, _Forker(settings), children)
    finally:
        for pid in children:
            startup.kill_and_reap(pid)
        os.close(workspace_lock)
        workspace.sweep(base)
    os._exit(0)


def _warm_up(settings: Settings) -> None:
    for package, home in settings.homes.items():
        sys.path.insert(0, home)
        import_module(package)
        del sys.path[0]
    for module in (*_COMMON_MODULES.split(), *settings.preload):
        import_module(module)
    for module in settings.slow_imports:
        with suppress(Exception):  # The student's own import will meet the same error.
            import_module(module)
    # BLAS maps its buffers on first use, and aborts if a memory limit leaves no room for them.
    numpy = sys.modules["numpy"]
    numpy.linalg.solve(numpy.eye(2), numpy.ones(2))


def _answer_requests(
    control: socket.socket, grader: int, forker: "_Forker", children: set[int]
) -> None:
    waiting = select.poll()
    waiting.register(control, select.POLLIN)
    # If the grader was killed, a process forked from it may still hold the socket open.
    while os.getppid() == grader:
        if not waiting.poll(_IDLE_MILLISECONDS):
            continue
        request, fds, _, _ = socket.recv_fds(control, 4096, 2)
        if not request:
            return
        answer, error = None, None
        match json.loads(request):
            case ["fork", scratch, user]:
                try:
                    answer = forker.fork(scratch, user, *fds)
                    children.add(answer)
                except OSError as failure:
                    error = str(failure)
                for fd in fds:
                    os.close(fd)
            case ["exit_code", pid]:
                answer = startup.peek_exit_code(pid)
            case ["end", pid]:
                children.remove(pid)
                startup.kill_and_reap(pid)
        control.send(json.dumps([answer, error]).encode())


class _Forker:
    """Does all that it can before the fork: in a new child, every page touched is a page fault."""

    def __init__(self, settings: Settings) -> None:
        self._serve = startup.load_serve(settings.serve)
        self._entries: dict[str, tuple[str, Callable[[], None]]] = {}
        self._confined = Method[settings.method] is not Method.NONE
        if self._confined:
            from autograder.sandbox.landlock import Landlock
            from autograder.sandbox.syscalls import SyscallFilter

            self._walls = Landlock(map(Path, settings.libraries), map(Path, settings.hidden))
            self._filter = SyscallFilter()
        for name in ("LD_LIBRARY_PATH", "PYTHONHOME"):
            os.environ.pop(name, None)
        startup.silence_standard_streams()
        tempfile.tempdir = None
        gc.collect()
        gc.freeze()
        self._memory_bytes = startup.address_space() + settings.memory_mb * 2**20

    def fork(self, scratch: str, user: int, requests: int, replies: int) -> int:
        if scratch not in self._entries:
            self._entries[scratch] = (
                self._walls.prepare(Path(scratch)) if self._confined else (scratch, lambda: None)
            )
        home, enter = self._entries[scratch]
        template = os.getpid()

        def set_up() -> startup.Serve:
            os.setpgid(0, 0)
            os.chdir(scratch)
            os.environ.update(HOME=home, TMPDIR=home, MPLCONFIGDIR=home)
            fds = [int(name) for name in os.listdir("/proc/self/fd")]
            startup.limit_resources(self._memory_bytes)
            enter()
            for fd in fds:
                if fd > 2 and fd not in (requests, replies):
                    with suppress(OSError):
                        os.close(fd)
            startup.lower_limit(resource.RLIMIT_NOFILE, _MAX_DESCRIPTORS)
            startup.die_with_parent(template)
            if self._confined:
                self._filter.load()
            return self._serve

        pid = os.fork()
        if pid == 0:
            startup.live(set_up, requests, replies)
        return pid
