"""How messages are marked off from each other, and from garbage, in a stream of bytes."""

import os
import struct
from collections.abc import Callable

from .process import MAX_MESSAGE_BYTES

MESSAGE = b"M"
READY = b"R"
"""Sent once, before any student code runs. Until then a failure is the grader's."""
FAILED = b"F"
OUT_OF_MEMORY = b"O"

CHUNK_BYTES = 2**16

# No text starts with this mark's first byte, so one stray character is enough to be noticed.
_MARK = b"\xf7\x9a\xc1\x5e"
_HEADER = struct.Struct("<4scI")


class Garbage(Exception):
    """The stream holds something that is not a frame."""


def frame(kind: bytes, payload: bytes = b"") -> bytes:
    return _HEADER.pack(_MARK, kind, len(payload)) + payload


def write_all(fd: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(fd, rest) :]


class Inbox:
    """Takes bytes as they come and gives whole frames."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def add(self, data: bytes) -> None:
        self._buffer += data

    def take(self) -> tuple[bytes, bytes] | None:
        """The next frame's kind and payload, if all of it has come."""
        if not _MARK.startswith(self._buffer[: len(_MARK)]):
            raise Garbage
        if len(self._buffer) < _HEADER.size:
            return None
        _, kind, length = _HEADER.unpack_from(self._buffer)
        if length > MAX_MESSAGE_BYTES:
            raise Garbage
        end = _HEADER.size + length
        if len(self._buffer) < end:
            return None
        payload = bytes(self._buffer[_HEADER.size : end])
        del self._buffer[:end]
        return kind, payload


class FramedChannel:
    """The child's `Channel`. `read` waits for more bytes, and gives none at the end."""

    def __init__(self, read: Callable[[], bytes], replies: int) -> None:
        self._read = read
        self._replies = replies
        self._inbox = Inbox()

    def send(self, message: bytes) -> None:
        write_all(self._replies, frame(MESSAGE, message))

    def receive(self) -> bytes:
        while (request := self._inbox.take()) is None:
            data = self._read()
            if not data:
                raise EOFError
            self._inbox.add(data)
        return request[1]
