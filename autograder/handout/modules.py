"""The modules of this package that a handout needs: those that its own files import."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..errors import InputError

PACKAGE = "autograder"
_ROOT = Path(__file__).resolve().parents[2]
# All else needs more than NumPy, or is for staff.
_PORTABLE = ("errors", "feedback", "home", "rl", "runtime")


def package_copy(modules: Iterable[str], scripts: Mapping[str, bytes]) -> dict[str, bytes]:
    """`modules`, what `scripts` import, and what those import in turn, by relative path."""
    wanted = [(module, "a public check") for module in modules]
    wanted += [(f"{PACKAGE}.home.{path.stem}", "") for path in _folder("home").glob("*.py")]
    for file, source in scripts.items():
        wanted += [(module, file) for module in _imports(source, file, "")]
    files: dict[str, bytes] = {}
    while wanted:
        module, importer = wanted.pop()
        parts = module.split(".")
        path = _source_file(parts) if parts[0] == PACKAGE else None
        if path is None or (file := path.relative_to(_ROOT).as_posix()) in files:
            continue
        if len(parts) > 1 and parts[1] not in _PORTABLE:
            raise InputError(
                f"{importer} imports {module}, which a handout cannot carry. It can carry "
                f"{', '.join(f'{PACKAGE}.{name}' for name in _PORTABLE)}."
            )
        files[file] = path.read_bytes()
        package = file.rpartition("/")[0].replace("/", ".")
        needed = [module.rpartition(".")[0], *_imports(files[file], file, package)]
        wanted += [(each, file) for each in needed]
    files[f"{PACKAGE}/feedback/page.css"] = (_folder("feedback") / "page.css").read_bytes()
    return dict(sorted(files.items()))


def _folder(subpackage: str) -> Path:
    return _ROOT / PACKAGE / subpackage


def _source_file(parts: list[str]) -> Path | None:
    base = _ROOT.joinpath(*parts)
    for path in (base / "__init__.py", base.with_name(f"{base.name}.py")):
        # By its listed name, or a class such as `Suite` would pass for suite.py on macOS.
        if path.is_file() and parts[-1] in (each.stem for each in base.parent.iterdir()):
            return path
    return None


def _imports(source: bytes, file: str, package: str) -> Iterator[str]:
    """Everything that may be a module, also where it is imported inside a function."""
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: {error.msg}") from error
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            anchor = package.rsplit(".", node.level - 1)[0] if node.level else None
            module = ".".join(filter(None, [anchor, node.module]))
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
