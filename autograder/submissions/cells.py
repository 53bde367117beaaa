"""Join a notebook's code cells into a module that works whatever order they were left in."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property

from .syntax import Binding, binding_of, bindings, lines_of, run_at_load

# What a deleted cell most likely imported.
_USUAL_IMPORTS = {
    "np": "import numpy as np",
    **{name: f"import {name}" for name in ("numpy", "math", "random", "collections", "itertools")},
    **{name: f"from collections import {name}" for name in ("Counter", "defaultdict", "deque")},
    "deepcopy": "from copy import deepcopy",
}
_LONGEST_CHAIN = 20


class Cell:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self.text = text
        self.tree = tree

    @cached_property
    def _lines(self) -> list[str]:
        return lines_of(self.text)

    def span(self, statement: ast.stmt) -> range:
        decorators = getattr(statement, "decorator_list", None)
        first = decorators[0].lineno if decorators else statement.lineno
        return range(first - 1, statement.end_lineno or first)

    def text_of(self, statement: ast.stmt) -> str:
        return "\n".join(self._lines[number] for number in self.span(statement))

    def text_without(self, statements: Sequence[ast.stmt]) -> str:
        dropped = {number for statement in statements for number in self.span(statement)}
        return "\n".join(line for number, line in enumerate(self._lines) if number not in dropped)


def answered(cells: Sequence[Cell], exercises: Sequence[str]) -> set[str]:
    return {
        name
        for cell in cells
        for name, statement in bindings(cell.tree)
        if name in exercises and binding_of(statement) is Binding.DEFINES
    }


def join(cells: Sequence[Cell], exercises: Sequence[str]) -> str:
    done = answered(cells, exercises)
    order = _Order(cells)
    parts = _missing_imports(cells)
    for cell in cells:
        stubs = [
            statement
            for statement in cell.tree.body
            if getattr(statement, "name", None) in done and binding_of(statement) is Binding.STUB
        ]
        parts += order.needed_by(cell)
        parts.append(cell.text_without(stubs))
    return "\n\n".join(parts) + "\n"


def _missing_imports(cells: Sequence[Cell]) -> list[str]:
    bound = {name for cell in cells for name, _ in bindings(cell.tree)}
    used = {node.id for cell in cells for node in ast.walk(cell.tree) if isinstance(node, ast.Name)}
    return [line for name, line in _USUAL_IMPORTS.items() if name in used and name not in bound]


class _Order:
    """A default value or a decorator may come from a cell further down. Its statement is copied
    up rather than moved, so that which of two definitions comes last never changes."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        self._pending: dict[str, tuple[Cell, ast.stmt]] = {}
        self._copied: set[tuple[Cell, int]] = set()
        for cell in cells:
            for statement in cell.tree.body:
                for name, _ in bindings(statement):
                    self._pending.setdefault(name, (cell, statement))

    def needed_by(self, cell: Cell) -> list[str]:
        """Call it for each cell in turn."""
        for name, _ in bindings(cell.tree):
            self._pending.pop(name, None)
        defining = [statement for statement in cell.tree.body if any(bindings(statement))]
        return [text for statement in defining for text in self._pull(statement, _LONGEST_CHAIN)]

    def _pull(self, statement: ast.stmt, depth: int) -> Iterator[str]:
        for node in run_at_load(statement) if depth else ():
            if isinstance(node, ast.Name) and node.id in self._pending:
                cell, provider = self._pending.pop(node.id)
                if (cell, provider.lineno) not in self._copied:
                    self._copied.add((cell, provider.lineno))
                    yield from self._pull(provider, depth - 1)
                    yield cell.text_of(provider)
