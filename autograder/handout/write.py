"""Put a handout in a folder, without touching anything that someone else made or changed."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from ..course.imports import PACKAGE
from ..errors import InputError
from ..files import write_atomically

_RECORD = f"{PACKAGE}/written.json"


def write_handout(files: Mapping[str, bytes], out: Path) -> list[str]:
    """Returns the names at the top of `out` that are no part of the handout."""
    try:
        untouched = _written_before(out)
        if clashes := [name for name in files if _is_in_the_way(name, files, untouched, out)]:
            raise InputError(
                f"Nothing was written, as it would replace files in {out} that an earlier release "
                f"did not leave as they are: {', '.join(clashes)}. "
                "Move them away, or choose another folder."
            )
        for name in untouched - files.keys():
            (out / name).unlink()
        for name, content in files.items():
            write_atomically(out / name, content)
        digests = {name: _digest(content) for name, content in files.items()}
        write_atomically(out / _RECORD, json.dumps(digests, indent=0))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from error
    ours = {name.partition("/")[0] for name in files}
    return sorted(path.name for path in out.iterdir() if path.name not in ours)


def _written_before(out: Path) -> set[str]:
    """The files of an earlier release that are still as it left them."""
    try:
        digests = dict(json.loads((out / _RECORD).read_bytes()))
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError) as error:
        raise InputError(f"{out / _RECORD} is damaged. Choose another folder.") from error
    return {
        name
        for name, digest in digests.items()
        if (out / name).resolve().is_relative_to(out.resolve())
        and (out / name).is_file()
        and _digest((out / name).read_bytes()) == digest
    }


def _is_in_the_way(name: str, files: Mapping[str, bytes], untouched: set[str], out: Path) -> bool:
    path = out / name
    folders = [out / folder for folder in Path(name).parents[:-1]]
    if path.is_symlink() or any(each.is_symlink() or each.is_file() for each in folders):
        return True
    if name in untouched or not path.exists():
        return False
    return not path.is_file() or path.read_bytes() != files[name]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
