"""What student code may read: Python's libraries, less whatever is hidden."""

import os
import re
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_SITE_NAMES = ("site-packages", "dist-packages")
_SYSTEM_DATA = (
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/usr/share/fonts",
    "/usr/share/matplotlib",
    "/usr/share/zoneinfo",
)


def library_path() -> list[str]:
    """The entries of `sys.path` that hold the standard library or installed packages.

    The others (the current folder, a script's folder, editable installs) are somebody's project.
    """
    standard = Path(sysconfig.get_path("stdlib"))
    known = {standard, *map(Path, site.getsitepackages())}
    return [
        entry
        for entry in dict.fromkeys(sys.path)
        if (path := Path(entry)).is_absolute()
        and path.is_dir()
        and (
            path in known
            or path.name in (*_SITE_NAMES, "lib-dynload")
            or (path != Path.cwd() and any(path.glob("*.dist-info")))
        )
    ]


def system_data() -> list[Path]:
    return [Path(name) for name in _SYSTEM_DATA]


def shared_libraries() -> list[Path]:
    """The C library's folder, and the libraries in the other places where the loader looks."""
    maps = Path("/proc/self/maps").read_text()
    system = {Path(folder) for folder in re.findall(r" (/.*)/(?:libc[.-]|ld-)[^/\n]*\n", maps)}
    others = {f"{sys.base_prefix}/lib", f"{sys.prefix}/lib", "/usr/local/lib", "/usr/lib"}
    others.update(filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(":")))
    return [*system, *(file for folder in others for file in Path(folder).glob("*.so*"))]


@dataclass
class Readable:
    """Real paths, with no symbolic links in them."""

    whole: list[Path] = field(default_factory=list)
    """Files, and folders with all that they hold."""
    split: list[Path] = field(default_factory=list)
    """Folders that hold something hidden. Their other entries are named one by one."""


def readable_paths(roots: Iterable[Path], hidden: Iterable[Path]) -> Readable:
    """Everything under `roots` that is not hidden. The deeper of the two wins.

    So a virtual environment inside the course stays readable, and a course inside a library
    folder does not become so.
    """
    real_roots = {root.resolve() for root in roots if root.exists()}
    secrets = {path.resolve() for path in hidden} | {_PACKAGE}
    for root in real_roots:
        secrets.update(path.resolve() for path in _installed_copies(root))
    real_roots |= {target for root in real_roots for target in _linked_packages(root, secrets)}
    ancestors = {parent for secret in secrets for parent in secret.parents}
    readable = Readable()
    pending = list(real_roots)
    while pending:
        path = pending.pop()
        if path in secrets:
            continue
        if path in ancestors and path.is_dir():
            readable.split.append(path)
            pending += [
                entry
                for entry in path.iterdir()
                if not entry.is_symlink() and entry not in real_roots
            ]
        else:
            readable.whole.append(path)
    return readable


def _installed_copies(root: Path) -> Iterator[Path]:
    """Copies of this package, also in other environments that lie under `root`."""
    if root.is_dir():
        for place in ("", "*-packages/", "python*/*-packages/"):
            yield from root.glob(place + _PACKAGE.name)


def _linked_packages(root: Path, secrets: set[Path]) -> Iterator[Path]:
    """Where the links in a site-packages folder lead, unless that is somewhere hidden."""
    if root.name in _SITE_NAMES:
        for entry in root.iterdir():
            if entry.is_symlink() and entry.exists():
                target = entry.resolve()
                if secrets.isdisjoint(target.parents):
                    yield target
