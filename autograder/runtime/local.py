"""Children without confinement, for code that is its user's own. Works on every system."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from ..errors import GraderFault
from . import startup
from .pipes import Pipes, PolledPipes
from .process import Child
from .scratch import Scratch, remove
from .supervision import Process, SupervisedChild


class LocalLauncher:
    """A separate process and limits, but no sandbox. Leaving the `with` ends every child.

    With `fork`, the default on Linux, a child is a copy of the calling process. Otherwise it is
    a fresh interpreter.
    """

    def __init__(
        self,
        preload: Sequence[str] = (),
        memory_mb: int = 1024,
        *,
        serve: str = startup.DEFAULT_SERVE,
        fork: bool = sys.platform == "linux",
    ) -> None:
        self._preload = preload
        self._memory_mb = memory_mb
        self._serve = serve
        self._fork = fork
        self._children: dict[Path, Child] = {}

    def __enter__(self) -> "LocalLauncher":
        return self

    def __exit__(self, *exception: object) -> None:
        for child in list(self._children.values()):
            child.close()

    def start(self, files: Mapping[str, bytes]) -> Child:
        import tempfile

        folder = None
        try:
            folder = Path(tempfile.mkdtemp(prefix="autograder-local-"))
            scratch = Scratch(folder)
            scratch.fill(files)
            process, pipes = self._start_copy(folder) if self._fork else self._start_fresh(folder)
        except Exception as error:
            if folder is not None:
                remove(folder)
            raise GraderFault(f"A process for the code could not be started: {error}") from error
        child = SupervisedChild(process, pipes, scratch, lambda: self._release(folder))
        self._children[folder] = child
        child.wait_until_ready()
        return child

    def _release(self, folder: Path) -> None:
        del self._children[folder]
        remove(folder)

    def _start_fresh(self, folder: Path) -> tuple[Process, Pipes]:
        from . import interpreter

        return interpreter.start(folder, self._preload, self._memory_mb, self._serve)

    def _start_copy(self, folder: Path) -> tuple[Process, Pipes]:
        for module in self._preload:
            import_module(module)
        serve = startup.load_serve(self._serve)
        parent = os.getpid()
        (requests, to_child), (from_child, replies) = os.pipe(), os.pipe()

        def set_up() -> startup.Serve:
            # The parent's garbage may own descriptors whose numbers are about to be reused.
            gc.freeze()
            if "faulthandler" in sys.modules:
                sys.modules["faulthandler"].disable()
            signal.set_wakeup_fd(-1)
            os.setpgid(0, 0)
            os.chdir(folder)
            os.environ["MPLBACKEND"] = "Agg"
            startup.silence_standard_streams()
            startup.close_descriptors(startup.open_descriptors() - {requests, replies})
            startup.limit_resources(startup.address_space() + self._memory_mb * 2**20)
            startup.die_with_parent(parent)
            return serve

        pipes = PolledPipes(to_child, from_child)
        try:
            with warnings.catch_warnings():
                # Python 3.12 warns of any other thread, and NumPy's idle ones are always there.
                warnings.simplefilter("ignore", DeprecationWarning)
                pid = os.fork()
            if pid == 0:
                startup.live(set_up, requests, replies)
        except OSError:
            pipes.close()
            raise
        finally:
            os.close(requests)
            os.close(replies)
        return _Copy(pid), pipes


class _Copy:
    def __init__(self, pid: int) -> None:
        self.pid = pid

    def exit_code(self) -> int | None:
        return startup.peek_exit_code(self.pid)

    def end(self) -> None:
        startup.kill_and_reap(self.pid)
