"""Recognise the layout of a download, and list who handed in what."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from . import limits
from .layouts import (
    blackboard,
    brightspace,
    canvas,
    gradescope,
    moodle,
    nbgrader,
    plain,
)
from .layouts.pieces import Piece, gather, unowned
from .layouts.plain import Expected
from .model import Download, Layout, Submission
from .names import split_name, words
from .remarks import listed
from .tree import DiskEntry, Entry, Refused, as_text, open_download
from .walk import LITTER, is_litter

_CLASS_WORDS = {"submissions", "submitted", "download", "export", "gradebook", "students", "class"}


def read_download(
    path: Path,
    assignment: str,
    exercises: Sequence[str],
    known_ids: Collection[str] = (),
    ignore: Sequence[Path] = (),
) -> Download:
    """List a folder, a zip or a single file. `known_ids` settle names that can be read two ways."""
    top = _entry(path, ignore)
    expected = Expected(assignment, tuple(exercises), frozenset(known_ids))
    try:
        if plain.is_code(top):
            return _from_lms([top], expected) or Download(Layout.SINGLE, [_single(top)])
        if top.kind == "file" and split_name(top.name).role == "archive":
            raise Refused("it is not a zip, so unpack it first")
        download = _read(top if top.kind == "folder" else open_download(top), expected, 0)
    except Refused as refusal:
        raise InputError(f"Cannot read {path}: {refusal}.") from refusal
    if not download.submissions:
        raise InputError(f"There are no submissions in {path}.")
    return download


def single_submission(path: Path) -> Submission:
    """A folder, zip or file that is known to be one student's, whatever it looks like."""
    return _single(_entry(path, ()))


def _entry(path: Path, ignore: Sequence[Path]) -> DiskEntry:
    try:
        real = path.resolve(strict=True)
        hidden = frozenset(str(_outermost(other.resolve(), real)) for other in ignore)
    except (OSError, RuntimeError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from error
    if not (real.is_dir() or real.is_file()):
        raise InputError(f"Cannot read {path}: it is neither a file nor a folder.")
    return DiskEntry(as_text(real.name), "folder" if real.is_dir() else "file", str(real), hidden)


def _outermost(ignored: Path, top: Path) -> Path:
    """With `out/td` ignored, an `out` that holds nothing else is no student either."""
    while top in ignored.parent.parents and set(ignored.parent.glob("*")) <= {ignored}:
        ignored = ignored.parent
    return ignored


def _single(entry: Entry) -> Submission:
    return Submission(
        _stem(entry), contents=(("" if entry.kind == "folder" else entry.name, entry),)
    )


def _stem(entry: Entry) -> str:
    name = split_name(entry.name)
    return name.stem if entry.kind == "file" or name.role == "zip" else entry.name


def _read(folder: Entry, expected: Expected, depth: int) -> Download:
    everything = folder.children()
    entries = [entry for entry in everything if not is_litter(entry.name)]
    download = _recognise(folder, entries, expected, depth)
    litter = [entry.name for entry in everything if is_litter(entry.name)]
    if litter and download.layout is not Layout.SINGLE:
        return _with_notes(download, [f"Did not use {listed(litter)}: {LITTER}."])
    return download


def _recognise(folder: Entry, entries: list[Entry], expected: Expected, depth: int) -> Download:
    if download := gradescope.read(entries) or _from_lms(entries, expected):
        # An enclosing `rl_2026_10_submissions` fits Canvas's pattern too.
        if download.layout is Layout.CANVAS and _count_work(entries) == 1:
            return _enclosed(folder, entries, expected, depth) or download
        return download
    if submitted := nbgrader.submitted_folder(entries):
        return _read(submitted, expected, depth + 1)
    if download := nbgrader.read(folder, entries, expected.assignment):
        return download
    if download := _enclosed(folder, entries, expected, depth):
        return download
    if not plain.holds_several_students(entries, expected) and (
        plain.is_one_students_project(entries, expected) or _stem(folder) in expected.known_ids
    ):
        has_work = any(plain.is_bundle(entry) or plain.is_code(entry) for entry in entries)
        return Download(Layout.SINGLE, [_single(folder)] if has_work else [])
    return plain.read_class(folder, entries, expected)


def _from_lms(entries: Sequence[Entry], expected: Expected) -> Download | None:
    # Canvas comes last, because the others' names can fit its pattern too.
    readers: dict[Layout, Callable[[], list[Piece]]] = {
        Layout.MOODLE: lambda: moodle.pieces(entries),
        Layout.BLACKBOARD: lambda: blackboard.pieces(entries, expected.known_ids),
        Layout.BRIGHTSPACE: lambda: brightspace.pieces(entries),
        Layout.CANVAS: lambda: canvas.pieces(entries, expected.known_ids),
    }
    for layout, read in readers.items():
        if pieces := read():
            claimed = {piece.entry.name for piece in pieces}
            others = [entry for entry in entries if entry.name not in claimed]
            # A student's `run_1_2_plot.png` does not make their folder a Canvas download.
            if _count_work([piece.entry for piece in pieces]) >= _count_work(others):
                return gather(layout, entries, pieces)
    return None


def _count_work(entries: Sequence[Entry]) -> int:
    return sum(plain.is_bundle(entry) or plain.is_code(entry) for entry in entries)


def _enclosed(
    folder: Entry, entries: list[Entry], expected: Expected, depth: int
) -> Download | None:
    """The class inside an enclosing folder or zip. None if that is one student's own instead."""
    inner = _enclosure(entries, expected)
    if inner is None or depth >= limits.FOLDER_DEPTH or _stem(inner) in expected.known_ids:
        return None
    try:
        download = _read(_opened(inner), expected, depth + 1)
    except Refused:
        return None
    ids = [submission.id for submission in download.submissions]
    if download.layout is Layout.SINGLE or not ids:
        return None
    if download.layout in (Layout.FOLDERS, Layout.FILES) and not _names_a_class(inner):
        # Alone, `a/b/` is the student a, unless b is on the roster or `a.zip` made the folder a.
        if len(ids) == 1 and ids[0] not in expected.known_ids and _stem(inner) != _stem(folder):
            return None
        if sum(plain.is_answer(entry, expected) for entry in entries) >= len(ids):
            return None
    return _with_notes(download, unowned(entry for entry in entries if entry is not inner))


def _enclosure(entries: Sequence[Entry], expected: Expected) -> Entry | None:
    """The only bundle, or the one named like `submissions` if no other holds answers."""
    bundles = [entry for entry in entries if plain.is_bundle(entry) and entry.name != ".."]
    if any(map(_names_a_class, bundles)):
        bundles = [e for e in bundles if _names_a_class(e) or plain.holds_answers(e, expected)]
    # A zip that was unpacked in place lies beside its folder.
    if len({_stem(entry) for entry in bundles}) != 1:
        return None
    return min(bundles, key=lambda entry: entry.kind != "folder")


def _names_a_class(entry: Entry) -> bool:
    return not _CLASS_WORDS.isdisjoint(words(entry.name))


def _opened(bundle: Entry) -> Entry:
    if bundle.kind == "folder":
        return bundle
    # A zip in a zip would be held in memory, and may be a lone student's bomb.
    if bundle.kind != "file" or not isinstance(bundle, DiskEntry):
        raise Refused("a download is not looked for behind a link, or in a zip within a zip")
    return open_download(bundle)


def _with_notes(download: Download, notes: list[str]) -> Download:
    return replace(download, notes=notes + download.notes)
