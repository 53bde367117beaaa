"""A child that is a fresh interpreter, for systems on which forking is impossible or unsafe."""

import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from . import startup
from .framing import CHUNK_BYTES
from .pipes import Pipes, ThreadedPipes
from .supervision import Process

_BOOTSTRAP = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import main; main()"


def start(
    folder: Path, preload: Sequence[str], memory_mb: int, serve: str
) -> tuple[Process, Pipes]:
    settings = json.dumps([str(folder), list(preload), memory_mb, serve])
    path = [str(Path(entry).absolute()) for entry in [*sys.path, str(Path(__file__).parents[2])]]
    process = subprocess.Popen(
        [sys.executable, "-c", _BOOTSTRAP, settings, *path],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | startup.CHILD_ENVIRONMENT,
    )
    assert process.stdin is not None and process.stdout is not None
    return _Interpreter(process), ThreadedPipes(process.stdin, process.stdout)


class _Interpreter:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self.pid = process.pid

    def exit_code(self) -> int | None:
        return self._process.poll()

    def end(self) -> None:
        self._process.kill()
        self._process.wait()


def main() -> None:
    folder, preload, memory_mb, serve_name = json.loads(sys.argv[1])
    del sys.argv[1:]
    requests, replies = os.dup(0), os.dup(1)
    startup.silence_standard_streams()
    incoming: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        # The end of the requests is the one portable sign that the parent has died.
        try:
            while data := os.read(requests, CHUNK_BYTES):
                incoming.put(data)
        finally:
            os._exit(startup.CHANNEL_CLOSED_STATUS)

    def set_up() -> startup.Serve:
        for module in preload:
            import_module(module)
        serve = startup.load_serve(serve_name)
        os.chdir(folder)
        threading.Thread(target=listen, daemon=True).start()
        if sys.platform == "linux":
            startup.limit_resources(startup.address_space() + memory_mb * 2**20)
        return serve

    startup.live(set_up, requests, replies, incoming.get)
