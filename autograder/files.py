"""Reading and writing whole files."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes | str, private: bool = False) -> None:
    """A reader, or a crash, never finds half of it. With `private`, only the owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.touch(0o600 if private else 0o666)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_folder(folder: Path) -> dict[str, bytes]:
    """Every file under it by relative POSIX path, apart from hidden files and bytecode."""
    names = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }
