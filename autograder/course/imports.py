"""Which modules of this package a source file imports."""

import ast
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError

PACKAGE = "autograder"
ROOT = Path(__file__).resolve().parents[2]


def package_imports(source: bytes, file: str, package: str = "") -> list[str]:
    """Also those that are imported inside a function. Relative imports start from `package`."""
    return [name for name in _imported_names(source, file, package) if source_file(name)]


def source_file(module: str) -> Path | None:
    """None unless it is a module of this package."""
    parts = module.split(".")
    if parts[0] != PACKAGE:
        return None
    base = ROOT.joinpath(*parts)
    for path in (base / "__init__.py", base.with_name(f"{base.name}.py")):
        # By its listed name, or a class such as `Suite` would pass for suite.py on macOS.
        if path.is_file() and parts[-1] in (each.stem for each in base.parent.iterdir()):
            return path
    return None


def _imported_names(source: bytes, file: str, package: str) -> Iterator[str]:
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
