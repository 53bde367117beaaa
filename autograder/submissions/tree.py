"""Folders and zips behind one lazy interface. Nothing is ever extracted to disk."""

import io
import os
import stat
import uuid
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

Kind = Literal["file", "folder", "link", "special"]


class Refused(Exception):
    """A file that will not be read. The message completes the sentence "It was refused: ..."."""


@dataclass(slots=True, unsafe_hash=True)
class DiskEntry:
    name: str
    kind: Kind
    path: str

    def children(self) -> list["Entry"]:
        try:
            with os.scandir(self.path) as found:
                entries = [DiskEntry(as_text(e.name), _disk_kind(e), e.path) for e in found]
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
    number: int
    """Its place among the archive's folders or among its members, according to `kind`."""

    def children(self) -> list["Entry"]:
        return sorted(self.archive.folders[self.number], key=lambda entry: entry.name)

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
    """A zip's directory as a tree. It pickles as a reference, so a process parses it only once."""

    def __init__(self, source: Entry, token: str = "") -> None:
        self._reference = (source, token)
        stream = _Reopened(source) if isinstance(source, DiskEntry) else io.BytesIO(source.read())
        try:
            self.zip = zipfile.ZipFile(stream)
        except _DAMAGE as error:
            raise Refused("it is damaged, or is not a zip") from error
        self.root = ZipEntry(source.name, "folder", self, 0)
        self.folders: list[list[Entry]] = [[]]
        self._numbers: dict[tuple[int, str], int] = {}
        for number, member in enumerate(self.zip.filelist):
            self._add(number, member)

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_archive, self._reference

    def _add(self, number: int, member: zipfile.ZipInfo) -> None:
        path = member.filename.replace("\\", "/")
        *folders, name = path.split("/", _DEEPEST)
        if path.startswith("/") and name:
            folders[0] = ".."
        parent = 0
        for folder in folders:
            if folder not in ("", "."):
                parent = self._folder(parent, folder)
        if name not in ("", "."):
            kind: Kind = "link" if stat.S_ISLNK(member.external_attr >> 16) else "file"
            self.folders[parent].append(ZipEntry(name, kind, self, number))

    def _folder(self, parent: int, name: str) -> int:
        number = self._numbers.setdefault((parent, name), len(self.folders))
        if number == len(self.folders):
            self.folders.append([])
            self.folders[parent].append(ZipEntry(name, "folder", self, number))
        return number


# Nobody walks this far down, so the rest of a longer path need not become a tree.
_DEEPEST = 40


def open_download(source: Entry) -> Entry:
    """The top of a zip whose entries will be sent to other processes."""
    return _shared_archive(source, uuid.uuid4().hex).root


@lru_cache(maxsize=4)
def _shared_archive(source: Entry, token: str) -> Archive:
    """The token tells one reading of a path from the next, when the zip may have been replaced."""
    return Archive(source, token)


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
    return name if name.isascii() else os.fsencode(name).decode(errors="replace")


def _disk_kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return "link"
    if entry.is_dir():
        return "folder"
    return "file" if entry.is_file() else "special"


def _unreadable(error: OSError) -> Refused:
    return Refused(f"the grader could not read it ({error.strerror})")
