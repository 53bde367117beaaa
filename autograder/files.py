"""Write a file so that a reader, or a crash, never finds half of it."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes | str, private: bool = False) -> None:
    """With `private`, only the owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.touch(0o600 if private else 0o666)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
