"""What the grader and a template say to each other. Children inherit it, so it holds no secret."""

import struct
from dataclasses import dataclass
from pathlib import Path

# Bare numbers, because after each fork the template pays a page fault for every page it touches.
REQUEST = struct.Struct("cii")
"""FORK, a slot's number and its user, with a child's two pipes attached; or another order, a pid
and 0."""
FORK, EXIT_CODE, END = b"f", b"x", b"e"
REPLY = struct.Struct("i")
"""To FORK, the pid or minus an errno. To EXIT_CODE, that code or RUNNING."""
RUNNING = 256


def scratch_folder(root: Path, slot: int) -> Path:
    return root / f"scratch{slot}"


@dataclass(frozen=True)
class Settings:
    method: str
    """The name of a `Method`."""
    workspace: str
    root: str
    """The folder, in the workspace, that holds the scratch folders."""
    libraries: list[str]
    """The children's `sys.path`."""
    homes: dict[str, str]
    """The folder to import each top-level package of `preload` and `serve` from."""
    hidden: list[str]
    preload: list[str]
    slow_imports: list[str]
    """Preloaded too, if they can be."""
    memory_mb: int
    serve: str
