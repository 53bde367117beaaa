"""A child's working directory: filling it, keeping it within bounds and emptying it."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..errors import GraderFault

MAX_BYTES = 32 * 2**20
MAX_FILES = 1000
OVERFLOW = (
    f"Your code wrote too much to disk: the limits are {MAX_BYTES >> 20} MB and {MAX_FILES} files."
)

_BAD_NAME = (errno.ENAMETOOLONG, errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.EINVAL)


class Scratch:
    """A folder that holds a student's files. The bounds apply to what is added to them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._max_bytes = MAX_BYTES
        self._max_files = MAX_FILES

    def fill(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            path = self.folder / name
            if path.parts[: len(self.folder.parts)] != self.folder.parts or ".." in path.parts:
                raise GraderFault(f"The file {name!r} would lie outside its scratch folder.")
            try:
                if "/" in name:
                    path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except ValueError:
                continue
            except OSError as error:
                # A name that this system cannot hold is no reason to stop grading a class.
                if error.errno not in _BAD_NAME:
                    raise
            self._max_bytes += len(content)
            self._max_files += 1 + name.count("/")

    def overflows(self, pid: int) -> bool:
        size, files = _deleted_but_held(pid, self.folder), 0
        folders = [str(self.folder)]
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        files += 1
                        if files > self._max_files:
                            return True
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
                        else:
                            with suppress(FileNotFoundError):
                                size += entry.stat(follow_symlinks=False).st_size
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError:
                return True  # A folder made unreadable, or nested too deeply, could hide anything.
        return size > self._max_bytes


def _deleted_but_held(pid: int, folder: Path) -> int:
    """The bytes in files that have no name any more, but that the process keeps on the disk."""
    sizes: dict[int, int] = {}
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/maps").read_bytes().splitlines():
            if line.endswith(b" (deleted)") and os.fsencode(f"/{folder.name}/") in line:
                sizes[int(line.split()[4])] = MAX_BYTES  # Unless a descriptor tells its size.
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                status = descriptor.stat()
                if status.st_nlink == 0:
                    sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def empty(folder: Path) -> None:
    """Remove what a folder holds, whatever its modes and however deeply it is nested."""
    # Subfolders are moved to the top before they are entered: shutil.rmtree runs out of stack.
    top = str(folder)
    pending = [top]
    while pending:
        current = pending.pop()
        with os.scandir(current) as listing:
            entries = list(listing)
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)  # noqa: PTH108  (a Path for each file doubles the time)
                continue
            subfolder = Path(entry.path)
            subfolder.chmod(0o700)
            if current != top:
                subfolder = subfolder.rename(folder / os.urandom(8).hex())
            pending.append(str(subfolder))
        if current != top:
            Path(current).rmdir()


def remove(folder: Path) -> None:
    """Remove a folder as far as possible. Leftovers are no reason to lose a result."""
    with suppress(OSError):
        empty(folder)
        folder.rmdir()
