"""The template process, from the inside.

Every child starts as a copy of this process, so nothing of a student's may ever pass through it,
not even a file's name. It hands each child two pipes that it never reads.
"""

import errno
import json
import os
import select
import signal
import socket
import struct
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from ..runtime import startup
from . import control, workspace
from .control import Settings
from .forker import Forker

_COMMON_MODULES = """
    numpy numpy.random numpy.linalg numpy.typing
    __future__ bisect collections copy dataclasses fractions functools heapq itertools math
    operator random time typing warnings
"""
_IDLE_MILLISECONDS = 1000
_PIPES = struct.Struct("ii")


def main() -> None:
    link_fd, workspace_lock, grader = map(int, sys.argv[1:4])
    sys.argv = [""]
    base = Path.cwd().parent
    _reset_inherited_state()
    children: set[int] = set()
    try:
        link = socket.socket(fileno=link_fd)
        settings = Settings(**json.loads(link.recv(2**20)))
        _warm_up(settings)
        _answer_requests(link, grader, Forker(settings), children)
    finally:
        for pid in children:
            startup.kill_and_reap(pid)
        os.close(workspace_lock)
        workspace.sweep(base)
    os._exit(0)


def _reset_inherited_state() -> None:
    os.umask(0o022)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    # When the machine runs out of memory, the largest child should go rather than the grader.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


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


def _answer_requests(link: socket.socket, grader: int, forker: Forker, children: set[int]) -> None:
    waiting = select.poll()
    waiting.register(link, select.POLLIN)
    room_for_pipes = socket.CMSG_LEN(_PIPES.size)
    # If the grader was killed, a process forked from it may still hold the socket open.
    while os.getppid() == grader:
        if not waiting.poll(_IDLE_MILLISECONDS):
            continue
        request, attached, _, _ = link.recvmsg(control.REQUEST.size, room_for_pipes)
        if not request:
            return
        order, subject, user = control.REQUEST.unpack(request)
        answer = 0
        if order == control.FORK:
            requests, replies = _PIPES.unpack(attached[0][2])
            try:
                answer = forker.fork(subject, user, requests, replies)
                children.add(answer)
            except OSError as error:
                answer = -(error.errno or errno.EIO)
            os.close(requests)
            os.close(replies)
        elif order == control.END:
            children.remove(subject)
            startup.kill_and_reap(subject)
        else:
            code = startup.peek_exit_code(subject)
            answer = control.RUNNING if code is None else code
        link.send(control.REPLY.pack(answer))
