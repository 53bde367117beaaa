"""The life of a child process, from the inside: set up, report ready, serve, exit."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from . import framing, scratch
from .process import Channel

Serve = Callable[[Channel], None]

DEFAULT_SERVE = f"{__package__}.child:serve"
CHANNEL_CLOSED_STATUS = 113
CHILD_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
}

if sys.platform == "linux":
    import resource

    _PR_SET_PDEATHSIG, _M_ARENA_MAX = 1, -8
    # Through ctypes and plain numbers: the signal module's enums are slow in a new child.
    _SIGKILL, _SIGXFSZ = int(signal.SIGKILL), int(signal.SIGXFSZ)
    _libc = ctypes.CDLL(None, use_errno=True)
    _mallopt = getattr(_libc, "mallopt", lambda *_: 0)  # Only glibc has arenas.
    _libc.prctl.argtypes = [ctypes.c_int] + [ctypes.c_ulong] * 4
    _libc.signal.argtypes = [ctypes.c_int, ctypes.c_void_p]


def load_serve(name: str) -> Serve:
    """The function called `module:function`."""
    module, _, function = name.partition(":")
    serve: Serve = getattr(import_module(module), function)
    return serve


def live(
    set_up: Callable[[], Serve],
    requests: int,
    replies: int,
    read: Callable[[], bytes] | None = None,
) -> NoReturn:
    """Be the child. Never returns: after a fork, the stack above belongs to the parent."""
    exit_now, status = os._exit, CHANNEL_CLOSED_STATUS
    out_of_memory = framing.frame(framing.OUT_OF_MEMORY)
    try:
        try:
            serve = set_up()
            sys.dont_write_bytecode = True
            framing.write_all(replies, framing.frame(framing.READY))
            read = read or (lambda: os.read(requests, framing.CHUNK_BYTES))
            serve(framing.FramedChannel(read, replies))
        except MemoryError:
            os.write(replies, out_of_memory)
        except BaseException as error:
            text = f"{type(error).__name__}: {error}"[:1000].encode(errors="replace")
            framing.write_all(replies, framing.frame(framing.FAILED, text))
        status = 0
    finally:
        exit_now(status)


def silence_standard_streams() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1, 2):
        os.dup2(null, fd)
    if null > 2:
        os.close(null)


def open_descriptors() -> set[int]:
    """All but the standard three (Linux). Before 5.9, os.closerange tries every possible number."""
    return {int(entry.name) for entry in Path("/proc/self/fd").iterdir()} - {0, 1, 2}


def close_descriptors(fds: Iterable[int]) -> None:
    for fd in fds:
        os.closerange(fd, fd + 1)  # Unlike os.close, it does not mind one that is closed already.


def address_space() -> int:
    """The bytes that this process has mapped (Linux)."""
    return int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()


def lower_limit(which: int, value: int) -> None:
    """Lower a resource limit for good (Linux). One that is lower already stays."""
    _, hard = resource.getrlimit(which)
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    resource.setrlimit(which, (value, value))


def limit_resources(memory_bytes: int) -> None:
    """Bound the address space and each file's size, and dump no core (Linux)."""
    lower_limit(resource.RLIMIT_AS, memory_bytes)
    _mallopt(_M_ARENA_MAX, 1)  # Or each thread would reserve 64 MB of the limit.
    lower_limit(resource.RLIMIT_FSIZE, scratch.MAX_BYTES)
    lower_limit(resource.RLIMIT_CORE, 0)
    _libc.signal(_SIGXFSZ, None)  # Back to its default, which ends the process. Python ignores it.


def prctl(option: int, *arguments: int) -> None:
    if _libc.prctl(option, *arguments, *[0] * (4 - len(arguments))) != 0:
        raise OSError(ctypes.get_errno(), f"prctl({option}): {os.strerror(ctypes.get_errno())}")


def die_with_parent(parent: int) -> None:
    """Have the kernel kill this process when `parent` ends (Linux). A change of user undoes it."""
    prctl(_PR_SET_PDEATHSIG, _SIGKILL)
    if os.getppid() != parent:
        raise ProcessLookupError("the parent has already ended")


def kill_and_reap(pid: int) -> None:
    """End a forked child, and the process group that it leads (Linux)."""
    os.kill(pid, _SIGKILL)
    with suppress(ProcessLookupError):
        os.killpg(pid, _SIGKILL)
    os.waitpid(pid, 0)


def peek_exit_code(pid: int) -> int | None:
    """A forked child's exit code, negative for a signal. Unreaped, its pid stays ours to kill."""
    result = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    if result is None:
        return None
    return result.si_status if result.si_code == os.CLD_EXITED else -result.si_status
