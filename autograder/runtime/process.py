"""What the runner needs from a process that holds student code, however it was started."""

from collections.abc import Mapping
from typing import Literal, Protocol

MAX_MESSAGE_BYTES = 32 * 2**20
GARBAGE = "Your code wrote to a file descriptor that the grader uses to collect its results."


class Stopped(Exception):
    """The child is gone. `reason` is one sentence for the student."""

    def __init__(self, status: Literal["crashed", "timeout", "out_of_memory"], reason: str) -> None:
        super().__init__(reason)
        self.status = status
        self.reason = reason


class Channel(Protocol):
    """The child's end of the conversation, as `child.serve` receives it."""

    def send(self, message: bytes) -> None: ...

    def receive(self) -> bytes:
        """Wait for the next request. Raises EOFError when there are no more."""


class Child(Protocol):
    """A process that runs `child.serve` in a scratch folder, which is its working directory."""

    def send(self, message: bytes) -> None:
        """Send a request. Never waits on a child that does not read; `receive` reports deaths."""

    def receive(self, seconds: float) -> bytes:
        """Wait for the next message, while the child spends `seconds` computing or asleep.

        Raises Stopped if it takes longer, dies, or sends anything but a well-framed message.
        """

    def close(self) -> None:
        """End the process and remove its folder. May be called twice."""


class Launcher(Protocol):
    def start(self, files: Mapping[str, bytes]) -> Child:
        """Start a child in a new scratch folder that holds `files`, by relative POSIX path."""
