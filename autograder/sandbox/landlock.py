"""Confine a child's view of the files with Landlock, and take root's capabilities from it."""

import ctypes
import os
import stat
from collections.abc import Callable, Iterable
from pathlib import Path

import py_landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs

from . import readable

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
_WRITE = AccessFs.WRITE_FILE | AccessFs.TRUNCATE
_FILE_RIGHTS = AccessFs.READ_FILE | _WRITE
_MAKE_AND_REMOVE = (
    AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
    | AccessFs.REFER
)

_capset = ctypes.CDLL(None, use_errno=True).capset
_CAPABILITY_HEADER = (ctypes.c_uint32 * 2)(0x20080522, 0)  # Version 3, this process.
_NO_CAPABILITIES = (ctypes.c_uint32 * 6)()


class Landlock:
    """Made in the template, so that a child has only to step into a finished ruleset."""

    def __init__(self, libraries: Iterable[Path], hidden: Iterable[Path]) -> None:
        roots = [*libraries, *readable.shared_libraries(), *readable.system_data()]
        self._readable = readable.readable_paths(roots, hidden)
        self._handled = get_supported_fs(py_landlock.get_abi_version())

    def prepare(self, scratch: Path, user: int) -> tuple[str, Callable[[], None]]:
        ruleset = py_landlock.create_ruleset(py_landlock.RulesetAttr(self._handled))
        for path in self._readable.whole:
            self._allow(ruleset, path, _READ)
        for path in self._readable.split:
            self._allow(ruleset, path, AccessFs.READ_DIR)  # Imports must list site-packages.
        self._allow(ruleset, Path("/dev/urandom"), _READ)
        self._allow(ruleset, Path(os.devnull), _READ | _WRITE)
        self._allow(ruleset, scratch, _READ | _WRITE | _MAKE_AND_REMOVE)

        def enter() -> None:
            py_landlock.restrict_self(ruleset, None)
            if _capset(_CAPABILITY_HEADER, _NO_CAPABILITIES) != 0:
                raise OSError(ctypes.get_errno(), "capabilities could not be dropped")

        return str(scratch), enter

    def _allow(self, ruleset: py_landlock.RulesetFd, path: Path, access: AccessFs) -> None:
        try:
            fd = os.open(path, os.O_PATH)
        except (FileNotFoundError, PermissionError):
            return
        try:
            if not stat.S_ISDIR(os.fstat(fd).st_mode):
                access &= _FILE_RIGHTS
            py_landlock.add_rule(ruleset, py_landlock.PathBeneathAttr(access & self._handled, fd))
        finally:
            os.close(fd)
