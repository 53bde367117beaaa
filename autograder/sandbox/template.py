"""The grader's handle on a template: a clean, warm interpreter that forks children on request."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from autograder.errors import GraderFault
from autograder.runtime.startup import ONE_BLAS_THREAD
from autograder.sandbox.settings import Settings
from autograder.sandbox.slots import Slot

_BOOTSTRAP = (
    "import sys; sys.path[:] = sys.argv[4:]; import autograder; del sys.path[0]; "
    "from autograder.sandbox.forkserver import main; main()"
)


class Template:
    def __init__(self, settings: Settings, workspace_lock: int) -> None:
        self.children = 0
        self._broken: GraderFault | None = None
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
        pid = self.ask(["fork", str(slot.folder), slot.user], [requests, replies])
        self.children += 1
        return Forked(self, pid)

    def ask(self, request: list[object], fds: Sequence[int] = ()) -> Any:
        if self._broken is None:
            # Stays set if Ctrl-C strikes here: the next reply would answer the wrong request.
            self._broken = GraderFault("The sandbox was interrupted.")
            try:
                socket.send_fds(self._socket, [json.dumps(request).encode()], fds)
                answer, error = json.loads(self._socket.recv(4096))
            except (OSError, ValueError):
                self._broken = GraderFault(f"The sandbox's template process died: {self.close()}")
            else:
                self._broken = None
                if error:
                    raise GraderFault(f"The sandbox could not start a process: {error}")
                return answer
        raise self._broken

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
        code: int | None = self._template.ask(["exit_code", self.pid])
        return code

    def end(self) -> None:
        self._template.children -= 1
        try:
            self._template.ask(["end", self.pid])
        except GraderFault:
            self._template.close()  # Its children go with it.


def _environment(workspace: str) -> dict[str, str]:
    # Some builds of Python cannot start without these. The template drops them once it has.
    needed = {
        name: os.environ[name] for name in ("LD_LIBRARY_PATH", "PYTHONHOME") if name in os.environ
    }
    return {
        **needed,
        **ONE_BLAS_THREAD,
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "LC_ALL": "C.UTF-8",
        "MPLBACKEND": "Agg",
        # Each further arena would reserve 64 MB of a thread's memory limit.
        "MALLOC_ARENA_MAX": "1",
        **dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR"], workspace),
    }
