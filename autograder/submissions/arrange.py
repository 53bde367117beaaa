"""Lay the chosen sources and their helpers out in one folder, so that imports work as at home."""

import sys
from collections.abc import Iterator, Mapping, Sequence

from ..runtime.work import Work
from .collect import Content
from .names import named_exercise, original_stem, split_name
from .remarks import Remarks, printable
from .sources import Source
from .syntax import Binding, binding_of, declared

_LIBRARIES = sys.stdlib_module_names | {"numpy"}


class _Folder:
    """The first file to take a path keeps it. No path is both a file and a folder."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.origins: dict[str, str] = {}
        self._folders: set[str] = set()

    def place(self, path: str, data: bytes, origin: str) -> bool:
        """Whether `path` now holds `data`."""
        parents = _ancestors(path)[:-1]
        if path in self.files or path in self._folders or any(p in self.files for p in parents):
            return self.files.get(path) == data
        self._folders.update(parents)
        self.files[path] = data
        if origin != path:
            self.origins[path] = origin
        return True


def arrange(
    chosen: Mapping[str, Source],
    exercises: Sequence[str],
    sources: Sequence[Source],
    data_files: Sequence[Content],
    remarks: Remarks,
) -> Work:
    folder = _Folder()
    modules: dict[Source, str] = {}
    for source in dict.fromkeys(chosen.values()):
        module = _module_name(source, chosen, sources)
        while f"{module}.py" in folder.files:
            module += "_"
        folder.place(f"{module}.py", source.data, source.path)
        modules[source] = module
    needed, imported = _follow_imports(list(modules), sources)
    for exercise, source in chosen.items():
        if modules[source] != exercise and any(exercise in s.imported for s in needed - {source}):
            folder.place(
                f"{exercise}.py", f"from {modules[source]} import *\n".encode(), source.path
            )

    # At home, Python looked for imports beside the answers, or in a folder above them.
    beside = [source.folder for source in modules]
    roots = list(dict.fromkeys([*beside, *(a for path in beside for a in _ancestors(path)), ""]))
    used = {source.path for source in modules}
    places = [
        (order, path, source)
        for source in sources
        if source in needed
        for order, path in _places(source, roots, imported)
        if path.removesuffix(".py") not in chosen
    ]
    for _, path, source in sorted(places, key=lambda place: place[0]):
        if folder.place(path, source.data, source.path):
            used.add(source.path)
        elif path == f"{source.module}.py" and source.folder in beside and source.path not in used:
            kept = folder.origins.get(path, path)
            remarks.flags.append(
                f"Helpers of one name differ. Every exercise was given {printable(kept)}, "
                f"which came first, and not {printable(source.path)}."
            )
    for source in sources:
        if source.path not in used:
            used.add(source.path)
            remarks.skip(source.path, _why_unused(source, exercises, source in needed))
    _place_data(folder, data_files, roots, remarks)
    entries = {exercise: f"{modules[source]}.py" for exercise, source in chosen.items()}
    return Work(folder.files, entries, folder.origins)


def _module_name(source: Source, chosen: Mapping[str, Source], sources: Sequence[Source]) -> str:
    """Several exercises share one module, so that its stray code runs only once."""
    held = [exercise for exercise in chosen if chosen[exercise] is source]
    if len(held) == 1:
        return held[0]
    if named := named_exercise(source.stem, held)[0]:
        return named
    taken = {*chosen, *_LIBRARIES, *(other.module for other in sources if other is not source)}
    importable = source.stem.isidentifier() and source.stem.isascii()
    return source.stem if importable and source.stem not in taken else "your_answers"


def _follow_imports(
    graded: Sequence[Source], sources: Sequence[Source]
) -> tuple[set[Source], set[str]]:
    """The sources that the graded ones may lead to, and every name that those import."""
    by_name: dict[str, list[Source]] = {}
    for source in sources:
        if source.module:
            package = source.folder.rpartition("/")[2]
            original = original_stem(source.module)[0]
            for name in {source.module, original, original.lower(), package}:
                by_name.setdefault(name, []).append(source)
    needed, waiting, imported = set(graded), list(graded), set[str]()
    while waiting:
        names = waiting.pop().imported - imported
        imported |= names
        reached = {source for name in names for source in by_name.get(name, ())} - needed
        needed |= reached
        waiting += reached
    return needed, imported


def _places(
    source: Source, roots: Sequence[str], imported: set[str]
) -> Iterator[tuple[tuple[bool, int, int], str]]:
    """Each path at which an import could look for a source, after its claim to that path."""
    module, copy = original_stem(source.module)
    if module not in imported and module.lower() in imported:
        module, copy = module.lower(), copy or 1
    # The student may also have added its folder to sys.path.
    for order, root in enumerate([*roots, source.folder]):
        path = _relative(f"{source.folder}/{module}".lstrip("/"), root)
        if (
            path
            and path.partition("/")[0] in imported
            and (root in roots or path not in _LIBRARIES)
        ):
            yield (copy > 0, order, -copy), f"{path}.py"


def _place_data(
    folder: _Folder, data_files: Sequence[Content], roots: Sequence[str], remarks: Remarks
) -> None:
    copies = []
    for file in data_files:
        path = next(inside for root in roots if (inside := _relative(file.path, root)))
        if not folder.place(path, file.data, file.path):
            remarks.skip(file.path, "another file has the same name")
        if "/" not in path:
            stem, suffix, _ = split_name(path)
            copies.append((original_stem(stem)[0] + suffix, file))
    # Canvas may have turned the `table.csv` that the code opens into `table-1.csv`.
    for path, file in copies:
        folder.place(path, file.data, file.path)


def _why_unused(source: Source, exercises: Sequence[str], imported: bool) -> str:
    defined = declared(source.data, exercises)
    if not (imported or defined):
        return "it defines no exercise, and no answer imports it"
    statements = (defined and source.statements) or {}
    if {binding_of(statements.get(name)) for name in defined} == {Binding.STUB}:
        return "it is an unfinished stub, and another file was graded"
    return "another file was used in its place"


def _ancestors(path: str) -> list[str]:
    """`a/b/c` gives `a/b`, `a` and the top level, ""."""
    found = []
    while path:
        path = path.rpartition("/")[0]
        found.append(path)
    return found


def _relative(path: str, root: str) -> str | None:
    if not root:
        return path
    return path.removeprefix(f"{root}/") if path.startswith(f"{root}/") else None
