"""The grader's handle on a template: a clean, warm interpreter that forks children on request."""

import json
import os
import socket
import struct
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from ..errors import GraderFault
from ..runtime.startup import CHILD_ENVIRONMENT
from . import control
from .slots import Slot

_BOOTSTRAP = (
    "import sys; sys.path[:] = sys.argv[4:]; import autograder; del sys.path[0]; "
    "from autograder.sandbox.forkserver import main; main()"
)


class Template:
    def __init__(self, settings: control.Settings, workspace_lock: int) -> None:
        self.children = 0
        self._fault: str | None = None
        self._socket, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._socket.setblocking(True)  # Whatever default timeout this process has set.
        with theirs:
            arguments = [str(theirs.fileno()), str(workspace_lock), str(os.getpid())]
            path = [str(Path(__file__).parents[2]), *settings.libraries]
            self._process = subprocess.Popen(
                [sys.executable, "-s", "-c", _BOOTSTRAP, *arguments, *path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=settings.workspace,
                env=_environment(settings.workspace),
                pass_fds=[theirs.fileno(), workspace_lock],
                # Out of reach of Ctrl-C, it stays to clear up after the grader.
                start_new_session=True,
            )
        self._socket.send(json.dumps(asdict(settings)).encode())

    def fork(self, slot: Slot, requests: int, replies: int) -> "Forked":
        pid = self.ask(control.FORK, slot.number, slot.user, [requests, replies])
        if pid < 0:
            raise OSError(-pid, os.strerror(-pid))
        self.children += 1
        return Forked(self, pid)

    def ask(self, order: bytes, subject: int, user: int = 0, fds: Sequence[int] = ()) -> int:
        if self._fault is None:
            # Stays set if Ctrl-C strikes here: the next reply would answer the wrong request.
            self._fault = "was interrupted"
            try:
                socket.send_fds(self._socket, [control.REQUEST.pack(order, subject, user)], fds)
                answer: int = control.REPLY.unpack(self._socket.recv(control.REPLY.size))[0]
            except (OSError, struct.error):
                self._fault = f"died: {self.close()}"
            else:
                self._fault = None
                return answer
        raise GraderFault(f"The sandbox's template process {self._fault}")

    def close(self) -> str:
        """End the template and its children, and return its last words. May be called twice."""
        if self._process.returncode is not None:
            return ""
        # Unlike close, shutdown is not held up by copies of the socket in forked processes.
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        self._process.terminate()
        complaint = self._process.communicate()[1].decode(errors="replace").strip()
        return complaint.rpartition("\n")[2] or f"exit status {self._process.returncode}"


class Forked:
    """A template's child, as a `Process`."""

    def __init__(self, template: Template, pid: int) -> None:
        self._template = template
        self.pid = pid

    def exit_code(self) -> int | None:
        code = self._template.ask(control.EXIT_CODE, self.pid)
        return None if code == control.RUNNING else code

    def end(self) -> None:
        self._template.children -= 1
        try:
            self._template.ask(control.END, self.pid)
        except GraderFault:
            self._template.close()  # Its children go with it.


def _environment(workspace: str) -> dict[str, str]:
    # Some builds of Python cannot start without these. The template drops them once it has.
    needed = {
        name: os.environ[name] for name in ("LD_LIBRARY_PATH", "PYTHONHOME") if name in os.environ
    }
    return {
        **needed,
        **CHILD_ENVIRONMENT,
        "LC_ALL": "C.UTF-8",
        **dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR"], workspace),
    }
