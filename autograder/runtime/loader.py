"""Import a student's modules one top-level statement at a time, forgiving those that fail."""

import __future__

import ast
import importlib.util
import os
import sys
from collections.abc import Iterator
from importlib.machinery import FileFinder, SourceFileLoader
from types import ModuleType

from .outputs import MAX_FRAMES, Raised, clean
from .timer import OutOfTime, time_limit

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
_STRAY_SECONDS = 1.0
_STRAY_SECONDS_AFTER_A_STOP = 0.1


class Importer:
    """Imports from `folder`, also when one of the student's modules imports another.

    With `definitions_only`, statements that define nothing are skipped: the second try, after
    one of them has taken the whole process down.
    """

    def __init__(self, folder: str, seconds: float, definitions_only: bool = False) -> None:
        self.folder = folder
        self.failures: list[Raised] = []
        self._seconds = seconds
        self._stray_seconds = _STRAY_SECONDS
        self._definitions_only = definitions_only
        self._modules: dict[str, tuple[ModuleType, list[Raised]]] = {}
        run = self._run

        class Loader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                run(self.get_data(self.path), self.path, module)

        def finder(path: str) -> FileFinder:
            if not self._is_own_folder(path):
                raise ImportError("not one of the student's folders")
            return FileFinder(path, (Loader, [".py"]))

        self._loader = Loader
        sys.path.insert(0, folder)
        sys.path_hooks.insert(0, finder)
        sys.path_importer_cache.pop(folder, None)

    def load(self, file: str) -> ModuleType:
        """The module in `file`. Afterwards `failures` holds what was forgiven in loading it."""
        path = f"{self.folder}{os.sep}{file}"
        if path not in self._modules:
            name = file.removesuffix(".py")
            spec = importlib.util.spec_from_file_location(
                name, path, loader=self._loader(name, path)
            )
            assert spec is not None and spec.loader is not None
            module = importlib.util.module_from_spec(spec)
            # A file called random.py must not replace the library.
            sys.modules.setdefault(name, module)
            try:
                spec.loader.exec_module(module)
            except BaseException:
                if sys.modules.get(name) is module:
                    del sys.modules[name]
                raise
        module, self.failures = self._modules[path]
        return module

    def describe(self, error: BaseException) -> Raised:
        """The exception, with the frames that lie in the student's files."""
        frames = []
        trace = error.__traceback__
        while trace is not None:
            code = trace.tb_frame.f_code
            frames.append((code.co_filename, trace.tb_lineno or 0, code.co_name))
            trace = trace.tb_next
        try:
            text = str(error)
        except Exception:
            text = ""
        if isinstance(error, SyntaxError):
            frames.append((str(error.filename), error.lineno or 0, "<module>"))
            text = str(error.msg)
        own = [(file, line, name) for path, line, name in frames if (file := self._own_file(path))]
        return Raised(
            clean(type(error).__name__),
            clean(text.replace(self.folder + os.sep, "").replace(self.folder, ".")),
            [(clean(file), line, clean(name)) for file, line, name in own[-MAX_FRAMES:]],
        )

    def _is_own_folder(self, path: str) -> bool:
        return (path + os.sep).startswith(self.folder + os.sep)

    def _own_file(self, path: str) -> str | None:
        """The name to show for one of the student's files."""
        return path[len(self.folder) + 1 :] if self._is_own_folder(path) else None

    def _run(self, source: bytes, path: str, module: ModuleType) -> None:
        statements = list(_statements(_parse(source, path), bool(module.__package__)))
        failures: list[Raised] = []
        for statement in _definitions(statements) if self._definitions_only else statements:
            self.failures = []
            try:
                self._execute(statement, path, module)
            except BaseException as error:
                failures.append(self.describe(error))
                if isinstance(error, OutOfTime):
                    self._stray_seconds = _STRAY_SECONDS_AFTER_A_STOP
            # Those of a helper module that the statement imported.
            failures += self.failures
        self.failures = failures
        self._modules[path] = module, failures

    def _execute(self, statement: ast.stmt, path: str, module: ModuleType) -> None:
        # Annotations are never evaluated, so one that names a missing import does no harm.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef):
            # Untimed, so that the statements of a helper module are timed one by one.
            exec(code, module.__dict__)
            return
        with time_limit(self._seconds if _defines(statement) else self._stray_seconds):
            exec(code, module.__dict__)


def _defines(statement: ast.stmt) -> bool:
    inner = statement.body if isinstance(statement, ast.Try | ast.If) else [statement]
    return any(isinstance(each, _DEFINITIONS) for each in inner)


def _definitions(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The imports, functions and classes, and the assignments of names that those mention."""

    def names(statement: ast.stmt, context: type[ast.expr_context]) -> set[str]:
        nodes = ast.walk(statement)
        return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context)}

    kept = list(filter(_defines, statements))
    needed = {name for each in kept for name in names(each, ast.Load) - names(each, ast.Store)}
    for statement in reversed(statements):
        if (
            isinstance(statement, ast.Assign | ast.AnnAssign)
            and names(statement, ast.Store) & needed
        ):
            kept.append(statement)
            needed |= names(statement, ast.Load)
    return sorted(kept, key=lambda statement: (statement.lineno, statement.col_offset))


def _parse(source: bytes, path: str) -> ast.Module:
    # A stray byte from another code page, in a comment or a string, is no reason to fail.
    return ast.parse(source.decode("utf-8-sig", errors="replace"), path)


def _statements(tree: ast.Module, in_package: bool) -> Iterator[ast.stmt]:
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom) and statement.level and not in_package:
            # The student's folder was a package at home; here it is the top level.
            statement.level = 0
            if statement.module is None:
                statement = ast.copy_location(ast.Import(statement.names), statement)
        if isinstance(statement, ast.Import):
            # One missing package must not take the others on its line with it.
            yield from (
                ast.copy_location(ast.Import([each]), statement) for each in statement.names
            )
        else:
            yield statement
