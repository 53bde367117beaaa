"""Confinement without Landlock, for root: a chroot, entered as a user who owns only the scratch.

File modes alone would leave /proc readable and /tmp writable, and would have to be changed on
the instructor's own files. The chroot holds hard links to what may be read, and nothing else.
"""

import fcntl
import os
import re
import shutil
import stat
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from . import readable
from .methods import refusal

_DEVICES = ("/dev/null", "/dev/urandom")
_LDD_BATCH = 200


def choose_base() -> Path:
    """A temporary folder that can hold a chroot, on the libraries' file system if possible."""
    candidates = [Path(tempfile.gettempdir()).resolve(), Path("/var/tmp")]
    usable = [
        folder
        for folder in candidates
        if os.access(folder, os.W_OK)
        and not os.statvfs(folder).f_flag & (os.ST_NOEXEC | os.ST_NODEV)
    ]
    if not usable:
        raise refusal(
            "Landlock is not available, and a chroot needs TMPDIR to name a folder that is "
            "mounted without noexec and nodev"
        )
    device = Path(sys.prefix).stat().st_dev
    return min(usable, key=lambda folder: folder.stat().st_dev != device)


class Jail:
    """Made in the template. The scratch folders lie directly in `root`."""

    def __init__(self, root: Path, libraries: list[Path], hidden: list[Path]) -> None:
        self._root = root
        # A launcher's templates share one chroot, which the first of them builds.
        with root.with_name("jail-built").open("a") as built:
            fcntl.flock(built, fcntl.LOCK_EX)
            if not os.fstat(built.fileno()).st_size:
                _Builder(root).build(libraries, hidden)
                built.write("yes")

    def prepare(self, scratch: Path, user: int) -> tuple[str, Callable[[], None]]:
        def enter() -> None:
            os.chroot(self._root)
            os.setgroups([])
            os.setresgid(user, user, user)
            os.setresuid(user, user, user)

        return f"/{scratch.name}", enter


class _Builder:
    """Paths are text here: there are tens of thousands, and pathlib would double the time."""

    def __init__(self, root: Path) -> None:
        self._root = str(root)
        self._extensions: list[str] = []

    def build(self, libraries: list[Path], hidden: list[Path]) -> None:
        self._add_tree([*libraries, *readable.system_data()], hidden)
        self._add_tree(_needed_libraries(self._extensions), hidden)
        self._add_folder(Path("/dev"))
        for device in _DEVICES:
            os.mknod(self._root + device, stat.S_IFCHR, Path(device).stat().st_rdev)
            Path(self._root + device).chmod(0o666)

    def _add_tree(self, roots: list[Path], hidden: list[Path]) -> None:
        # Most files in here are the standard library's tests, or another environment.
        standard = Path(sysconfig.get_path("stdlib")).resolve()
        unneeded = {standard / "test", standard / "site-packages"} - set(map(Path.resolve, roots))
        allowed = readable.readable_paths(roots, [*hidden, *unneeded])
        for root in roots:
            self._add_links_on_the_way_to(root)
        for folder in allowed.split:
            self._add_folder(folder)
            for link in filter(Path.is_symlink, folder.iterdir()):
                self._add_links_on_the_way_to(link)
        for path in allowed.whole:
            self._add_folder(path.parent)
            self._add(str(path))

    def _add_folder(self, folder: Path) -> None:
        Path(self._root + str(folder)).mkdir(parents=True, exist_ok=True)

    def _add_links_on_the_way_to(self, path: Path) -> None:
        """So that /lib/libz.so.1, say, still leads to /usr/lib/libz.so.1.3."""
        for step in (*reversed(path.parents), path):
            if step.is_symlink() and step.exists():
                link = step.parent.resolve() / step.name
                self._add_folder(link.parent)
                self._add(str(link))
                self._add_links_on_the_way_to(link.parent / link.readlink())

    def _add(self, source: str) -> None:
        target = self._root + source
        with suppress(FileExistsError, FileNotFoundError):
            mode = os.lstat(source).st_mode
            if stat.S_ISLNK(mode):
                Path(target).symlink_to(Path(source).readlink())
            elif stat.S_ISDIR(mode):
                Path(target).mkdir(exist_ok=True)
                with os.scandir(source) as entries:
                    for entry in entries:
                        self._add(entry.path)
            elif stat.S_ISREG(mode):
                _link_or_copy(source, target, mode)
                if source.endswith(".so"):
                    self._extensions.append(source)


def _link_or_copy(source: str, target: str, mode: int) -> None:
    # A link shares its mode with the original, so it will do only if others can just read it.
    if mode & (stat.S_IROTH | stat.S_IWOTH) == stat.S_IROTH:
        with suppress(OSError):  # On another file system, say.
            os.link(source, target)
            return
    if not os.path.lexists(target):
        shutil.copy2(source, target)  # With its time, or its bytecode would count as stale.
        Path(target).chmod(0o644)


def _needed_libraries(extensions: list[str]) -> list[Path]:
    """The shared libraries that these extension modules load, directly or not."""
    needed: set[str] = set()
    for start in range(0, len(extensions), _LDD_BATCH):
        command = ["ldd", *extensions[start : start + _LDD_BATCH]]
        listing = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        needed.update(re.findall(r"=> (/.*) \(0x", listing))
    return [Path(name) for name in needed]
