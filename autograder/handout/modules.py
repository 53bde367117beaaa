"""The modules of this package that a handout needs: those that its own files import."""

from collections.abc import Iterable, Mapping

from ..course.imports import PACKAGE, ROOT, package_imports, source_file
from ..errors import InputError

# All else needs more than NumPy, or is for staff.
_PORTABLE = ("errors", "feedback", "home", "rl", "runtime")
_STYLE = f"{PACKAGE}/feedback/page.css"


def package_copy(modules: Iterable[str], scripts: Mapping[str, bytes]) -> dict[str, bytes]:
    """`modules`, what `scripts` import, and what those import in turn, by relative path."""
    wanted = [(module, "a public check") for module in modules]
    wanted += [(f"{PACKAGE}.home.{path.stem}", "") for path in ROOT.glob(f"{PACKAGE}/home/*.py")]
    for file, source in scripts.items():
        wanted += [(module, file) for module in package_imports(source, file)]
    files = {_STYLE: (ROOT / _STYLE).read_bytes()}
    while wanted:
        module, importer = wanted.pop()
        path = source_file(module)
        if path is None or (file := path.relative_to(ROOT).as_posix()) in files:
            continue
        if module != PACKAGE and module.split(".")[1] not in _PORTABLE:
            raise InputError(
                f"{importer} imports {module}, which a handout cannot carry. It can carry "
                f"{', '.join(f'{PACKAGE}.{name}' for name in _PORTABLE)}."
            )
        files[file] = path.read_bytes()
        package = file.rpartition("/")[0].replace("/", ".")
        needed = [module.rpartition(".")[0], *package_imports(files[file], file, package)]
        wanted += [(each, file) for each in needed]
    return dict(sorted(files.items()))
