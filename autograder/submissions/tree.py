"""Folders and zips behind one lazy interface. Nothing is ever extracted to disk."""

import io
import os
import re
import stat
import zipfile
import zlib
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

Kind = Literal["file", "folder", "link", "special"]


class Refused(Exception):
    """A file that will not be read. The message is a clause that gives the reason."""


@dataclass(slots=True, unsafe_hash=True)
class DiskEntry:
    name: str
    kind: Kind
    path: str
    hidden: frozenset[str] = frozenset()
    """Paths to treat as absent."""

    def children(self) -> list["Entry"]:
        try:
            with os.scandir(self.path) as found:
                entries = [
                    DiskEntry(as_text(item.name), _disk_kind(item), item.path, self.hidden)
                    for item in found
                    if item.path not in self.hidden
                ]
        except OSError as error:
            raise _unreadable(error) from error
        return sorted(entries, key=lambda entry: entry.name)

    def size(self) -> int:
        try:
            return os.stat(self.path).st_size  # noqa: PTH116 (pathlib would double a regrade's time)
        except OSError as error:
            raise _unreadable(error) from error

    def read(self) -> bytes:
        try:
            with io.FileIO(self.path) as file:
                return file.readall()
        except OSError as error:
            raise _unreadable(error) from error

    def checksum(self) -> int:
        return zlib.crc32(self.read())


@dataclass(slots=True, unsafe_hash=True)
class ZipEntry:
    name: str
    kind: Kind
    archive: "Archive"
    prefix: str = ""
    """Of a folder: how the paths inside it begin."""
    number: int = -1
    """Of a file: its place in the zip's directory."""

    def children(self) -> list["Entry"]:
        return self.archive.children(self.prefix)

    def size(self) -> int:
        return self.archive.zip.filelist[self.number].file_size

    def read(self) -> bytes:
        member = self.archive.zip.filelist[self.number]
        if member.flag_bits & 1:
            raise Refused("it is encrypted")
        # Only with these methods does zipfile stop at the size that the directory declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("it is not compressed in the standard way (deflate)")
        try:
            with self.archive.zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _DAMAGE as error:
            raise Refused("it is damaged in its zip") from error

    def checksum(self) -> int:
        return self.archive.zip.filelist[self.number].CRC


Entry = DiskEntry | ZipEntry

_REDUNDANT = re.compile(r"(?<![^/])\.?/")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


class Archive:
    """A zip's directory. It pickles as a reference, so that a process parses it only once."""

    def __init__(self, source: Entry, stream: io.RawIOBase | io.BytesIO, token: str = "") -> None:
        self._reference = (source, token)
        try:
            self.zip = zipfile.ZipFile(stream)
        except _DAMAGE as error:
            raise Refused("it is damaged, or is not a zip") from error
        self._index = sorted(
            (_tidy(member.filename), number) for number, member in enumerate(self.zip.filelist)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_archive, self._reference

    def top(self) -> "ZipEntry":
        return ZipEntry(self._reference[0].name, "folder", self)

    def children(self, prefix: str) -> list[Entry]:
        """Found by bisection, so that a folder costs nothing until somebody looks inside it."""
        entries: list[Entry] = []
        at = bisect_left(self._index, (prefix,))
        while at < len(self._index) and self._index[at][0].startswith(prefix):
            path, number = self._index[at]
            name, slash, _ = path[len(prefix) :].partition("/")
            if slash:
                entries.append(ZipEntry(name, "folder", self, prefix=f"{prefix}{name}/"))
                at = bisect_left(self._index, (f"{prefix}{name}0",), at)  # "0" follows "/"
                continue
            if name:
                is_link = stat.S_ISLNK(self.zip.filelist[number].external_attr >> 16)
                entries.append(ZipEntry(name, "link" if is_link else "file", self, number=number))
            at += 1
        return sorted(entries, key=lambda entry: entry.name)


def _tidy(path: str) -> str:
    """Windows tools write backslashes. An absolute path leaves the zip, just as `..` does."""
    path = path.replace("\\", "/")
    if path.startswith("/") and path.strip("/"):
        path = f"..{path}"
    return _REDUNDANT.sub("", path) if "./" in path or "//" in path or path == "/" else path


def open_download(source: Entry) -> Entry:
    """The top of a zip whose entries will be sent to other processes."""
    return _shared_archive(source, os.urandom(8).hex()).top()


@lru_cache(maxsize=4)
def _shared_archive(source: Entry, token: str) -> Archive:
    """The token tells one reading of a path from the next, when the zip may have been replaced."""
    stream = _Reopened(source) if isinstance(source, DiskEntry) else io.BytesIO(source.read())
    return Archive(source, stream, token)


class _Reopened(io.RawIOBase):
    """A file that holds no descriptor between reads: forked processes would share its position."""

    def __init__(self, source: DiskEntry) -> None:
        self._path = source.path
        self._size = source.size()
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        with io.FileIO(self._path) as file:
            file.seek(self._position)
            count = file.readinto(buffer) or 0
        self._position += count
        return count


def as_text(name: str) -> str:
    """A file name that is not UTF-8 arrives with surrogates, which no report could write."""
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")


def _disk_kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return "link"
    if entry.is_dir():
        return "folder"
    return "file" if entry.is_file() else "special"


def _unreadable(error: OSError) -> Refused:
    return Refused(f"the grader could not read it ({error.strerror})")
