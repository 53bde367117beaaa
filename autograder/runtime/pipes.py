"""The parent's ends of a child's two pipes. Neither ever blocks on a child that does not read."""

import os
import select
from contextlib import suppress
from typing import IO, Protocol

from .framing import CHUNK_BYTES, write_all


class Pipes(Protocol):
    def write(self, data: bytes) -> None: ...

    def read(self, seconds: float) -> bytes | None:
        """Some bytes; no bytes if the child's end is closed; None if nothing has come yet."""

    def close(self) -> None:
        """Call this once, after the child has ended."""


class PolledPipes:
    """The fast way, for POSIX. Takes over both descriptors."""

    def __init__(self, requests: int, replies: int) -> None:
        self._requests = requests
        self._replies = replies
        self._unsent = bytearray()
        self._poll = select.poll()
        self._poll.register(replies, select.POLLIN)
        os.set_blocking(requests, False)

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._poll.register(self._requests, select.POLLOUT)
        self._flush()

    def read(self, seconds: float) -> bytes | None:
        data = None
        for fd, _ in self._poll.poll(seconds * 1000):
            if fd == self._replies:
                data = os.read(fd, CHUNK_BYTES)
            else:
                self._flush()
        return data

    def close(self) -> None:
        os.close(self._requests)
        os.close(self._replies)

    def _flush(self) -> None:
        try:
            del self._unsent[: os.write(self._requests, self._unsent)]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._unsent.clear()
        if not self._unsent:
            self._poll.unregister(self._requests)


class ThreadedPipes:
    """The portable way: Windows cannot poll a pipe. Takes over both unbuffered files."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        # Imported here because the student's check on Linux never needs them.
        import queue
        import threading

        self._open = True
        self._outgoing: queue.Queue[bytes] = queue.Queue()
        # Bounded, so that a flood fills the pipe and not this process.
        self._incoming: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._empty = queue.Empty
        threading.Thread(target=self._keep_writing, args=[requests], daemon=True).start()
        threading.Thread(target=self._keep_reading, args=[replies], daemon=True).start()

    def write(self, data: bytes) -> None:
        self._outgoing.put(data)

    def read(self, seconds: float) -> bytes | None:
        try:
            return self._incoming.get(timeout=seconds)
        except self._empty:
            return None

    def close(self) -> None:
        self._open = False
        self._outgoing.put(b"")
        while self.read(0):
            pass

    def _keep_writing(self, requests: IO[bytes]) -> None:
        with requests, suppress(OSError):
            while data := self._outgoing.get():
                write_all(requests.fileno(), data)

    def _keep_reading(self, replies: IO[bytes]) -> None:
        with replies, suppress(OSError):
            while self._open and (data := replies.read(CHUNK_BYTES)):
                self._incoming.put(data)
        self._incoming.put(b"")
