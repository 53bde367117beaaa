"""Import a student's modules one top-level statement at a time, forgiving those that fail."""

import __future__

import ast
import importlib.util
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from importlib.machinery import FileFinder, SourceFileLoader
from types import ModuleType

from .outputs import MAX_FRAMES, Raised, clean
from .statements import IMPORTS, defines, drop_decorators, imported_names, only_needed, statements
from .timer import OutOfTime, time_limit

_POSTPONED = __future__.annotations.compiler_flag
_ANNOTATED = (ast.FunctionDef, ast.ClassDef, ast.AnnAssign)
_STRAY_SECONDS = 1.0
_HURRIED_SECONDS = 0.1


class Importer:
    """Imports from `folder`, also when one of the student's modules imports another.

    With `definitions_only`, statements are skipped unless the names in `wanted` need them: the
    second try, after one of them has taken the whole process down.
    """

    def __init__(self, folder: str, seconds: float, definitions_only: bool = False) -> None:
        self.folder = folder
        self.failures: list[Raised] = []
        self.wanted: set[str] = set()
        self._seconds = seconds
        self._hurried = False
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
        body = list(statements(source, path, bool(module.__package__)))
        failures: list[Raised] = []
        missing: set[str] = set()
        for statement in only_needed(body, self.wanted) if self._definitions_only else body:
            self.failures = []
            if missing:
                drop_decorators(statement, missing)
            try:
                self._execute(statement, path, module, bool(missing))
            except BaseException as error:
                failures.append(self.describe(error))
                missing |= imported_names(statement)
                self._hurried |= isinstance(error, OutOfTime)
            # Those of a helper module that the statement imported.
            failures += self.failures
        self.failures = failures
        self._modules[path] = module, failures

    def _execute(self, statement: ast.stmt, path: str, module: ModuleType, lacking: bool) -> None:
        """An annotation that fails, or may name what an import left `lacking`, does no harm."""

        def run(flags: int) -> None:
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            exec(code, module.__dict__)

        postponed = lacking or vars(module).get("annotations") is __future__.annotations
        with self._limit(statement):
            try:
                run(_POSTPONED if postponed else 0)
            except Exception:
                if postponed or not isinstance(statement, _ANNOTATED):
                    raise
                run(_POSTPONED)

    def _limit(self, statement: ast.stmt) -> AbstractContextManager[None]:
        if isinstance(statement, (*IMPORTS, ast.FunctionDef)):
            # Untimed, so that the statements of a helper module are timed one by one.
            return nullcontext()
        if self._hurried:
            return time_limit(_STRAY_SECONDS if defines(statement) else _HURRIED_SECONDS)
        return time_limit(self._seconds if defines(statement) else _STRAY_SECONDS)
