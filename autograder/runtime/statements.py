"""A module's top-level statements, and which of them its functions need."""

import ast
from collections.abc import Collection, Iterator

IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (*IMPORTS, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def statements(source: bytes, path: str, in_package: bool) -> Iterator[ast.stmt]:
    # A stray byte from another code page, in a comment or a string, is no reason to fail.
    for statement in ast.parse(source.decode("utf-8-sig", errors="replace"), path).body:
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


def defines(statement: ast.stmt) -> bool:
    inner = statement.body if isinstance(statement, ast.Try | ast.If) else [statement]
    return any(isinstance(each, _DEFINITIONS) for each in inner)


def imported_names(statement: ast.stmt) -> set[str]:
    aliases = statement.names if isinstance(statement, IMPORTS) else []
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}


def drop_decorators(statement: ast.stmt, missing: Collection[str]) -> None:
    """Those from a package that is not installed, such as `@numba.njit`."""
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.decorator_list = [d for d in node.decorator_list if _root(d) not in missing]


def only_needed(body: list[ast.stmt], wanted: set[str]) -> list[ast.stmt]:
    """The definitions, and whatever sets a name that is `wanted`. Adds the names that they use."""
    leaves = list(_leaves(body))
    modules = {name for each in leaves for name in imported_names(each)}
    wanted.update(
        *(_used(each.test) for each in body if isinstance(each, ast.If) and defines(each))
    )
    kept: set[ast.stmt] = set()
    while more := [
        each
        for each in leaves
        if each not in kept
        and (defines(each) or _extends_path(each) or (_changed(each) - modules) & wanted)
    ]:
        kept.update(more)
        wanted.update(*map(_used, more))
    return _pruned(body, kept)


def _blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    if isinstance(statement, ast.Try):
        handlers = [handler.body for handler in statement.handlers]
        return [statement.body, *handlers, statement.orelse, statement.finalbody]
    return [statement.body, statement.orelse] if isinstance(statement, ast.If) else []


def _leaves(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        if blocks := _blocks(statement):
            yield from (leaf for block in blocks for leaf in _leaves(block))
        else:
            yield statement


def _pruned(body: list[ast.stmt], kept: set[ast.stmt]) -> list[ast.stmt]:
    left = [each for each in body if not kept.isdisjoint(_leaves([each]))]
    for statement in left:
        for block in filter(None, _blocks(statement)):
            block[:] = _pruned(block, kept) or [ast.copy_location(ast.Pass(), block[0])]
    return left


def _used(statement: ast.AST) -> set[str]:
    """Also attributes and imported names, which another of the student's modules may set."""
    read: set[str] = set()
    own: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else own).add(node.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Attribute | ast.alias):
            read.add(node.attr if isinstance(node, ast.Attribute) else node.name)
    return read - own


def _changed(statement: ast.stmt) -> set[str]:
    """The names that it assigns to, assigns into, or calls a method of for its effect."""
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(target))):
                names.add(_root(target))
            case ast.Name() | ast.Subscript() | ast.Attribute() if type(node.ctx) is ast.Store:
                names.add(_root(node))
    return names


def _extends_path(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and ast.unparse(statement).startswith("sys.path.")


def _root(node: ast.expr) -> str:
    """The name with which `a.b[c](d)` starts."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
