"""Small changes to the solution regions of a reference, each of which should be a wrong answer.

They are edits of the text, so that a mutant's key reads as the author wrote the line, under
every version of Python.
"""

import ast
import io
import itertools
import re
import tokenize
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..course.stubs import BEGIN, END

_OPERATORS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+",),
    ast.Mult: ("+", "/"),
    ast.Div: ("*", "//"),
    ast.FloorDiv: ("/", "%"),
    ast.Mod: ("//",),
    ast.Pow: ("*",),
    ast.MatMult: ("*",),
    ast.BitAnd: ("|",),
    ast.BitOr: ("&",),
    ast.BitXor: ("|",),
    ast.LShift: (">>",),
    ast.RShift: ("<<",),
    ast.And: ("or",),
    ast.Or: ("and",),
    ast.Lt: ("<=", ">"),
    ast.LtE: ("<", ">="),
    ast.Gt: (">=", "<"),
    ast.GtE: (">", "<="),
    ast.Eq: ("!=",),
    ast.NotEq: ("==",),
    ast.Is: ("is not",),
    ast.IsNot: ("is",),
    ast.In: ("not in",),
    ast.NotIn: ("in",),
}
_FUNCTIONS = {
    "max": ("min", "sum"),
    "min": ("max",),
    "maximum": ("minimum",),
    "minimum": ("maximum",),
    "argmax": ("argmin",),
    "argmin": ("argmax",),
    "sum": ("max",),
    "mean": ("sum",),
    "any": ("all",),
    "all": ("any",),
    "zeros": ("ones",),
    "ones": ("zeros",),
    "zeros_like": ("ones_like",),
    "lower": ("upper",),
    "upper": ("lower",),
}
_WRAPPERS = ("abs", "reversed", "sorted")


@dataclass(frozen=True)
class Mutant:
    key: str
    """The line before and after. It does not depend on the rest of the file."""
    line: int
    source: str


@dataclass(frozen=True)
class _Edit:
    start: int
    end: int
    text: str


def mutants(source: str) -> list[Mutant]:
    code = _Code(source)
    seen = {ast.dump(code.tree)}
    keys: Counter[str] = Counter()
    made = []
    for edit in sorted(code.edits(), key=lambda edit: edit.start):
        line = code.text.count("\n", 0, edit.start) + 1
        if line not in code.solution_lines:
            continue
        mutated = code.text[: edit.start] + edit.text + code.text[edit.end :]
        meaning = _meaning(mutated)
        if meaning is None or meaning in seen:
            continue
        seen.add(meaning)
        key = _key(code.text, edit)
        keys[key] += 1
        made.append(Mutant(key if keys[key] == 1 else f"{key} ({keys[key]})", line, mutated))
    return made


def _meaning(source: str) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            tree = ast.parse(source)
            compile(tree, "mutant", "exec")
        except SyntaxError:
            return None
    return ast.dump(tree)


def _key(text: str, edit: _Edit) -> str:
    before = text[text.rfind("\n", 0, edit.start) + 1 : edit.start]
    after = text[edit.end :].partition("\n")[0]
    return " ".join(
        f"{before}{text[edit.start : edit.end]}{after} => {before}{edit.text}{after}".split()
    )


class _Code:
    def __init__(self, source: str) -> None:
        self._lines = source.split("\n")
        self.solution_lines: set[int] = set()
        opened_at = 0
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT:
                line, column = token.start
                self._lines[line - 1] = self._lines[line - 1][:column]
                if token.string.strip() == BEGIN:
                    opened_at = line
                elif token.string.strip() == END:
                    self.solution_lines.update(range(opened_at, line))
        self.text = "\n".join(self._lines)
        self.tree = ast.parse(self.text)
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self._lines)]

    def edits(self) -> Iterator[_Edit]:
        for node in _walk(self.tree):
            yield from self._operators(node)
            if isinstance(node, ast.If | ast.IfExp | ast.While):
                yield from self._replace(node.test, "True", "False", f"not ({self._of(node.test)})")
            if isinstance(node, ast.comprehension):
                for test in node.ifs:
                    yield from self._replace(test, "True", "False")
            if isinstance(node, ast.stmt):
                yield from self._replace(node, *self._statements(node))
            if isinstance(node, ast.expr):
                yield from self._replace(node, *self._expressions(node))
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
                name, end = _called(node), self._span(node.func)[1]
                yield from (_Edit(end - len(name), end, new) for new in _FUNCTIONS.get(name, ()))
            if isinstance(node, ast.FunctionDef):
                for variable, other in _confusions(node):
                    yield from self._replace(variable, other)

    def _operators(self, node: ast.AST) -> Iterator[_Edit]:
        match node:
            case ast.BinOp(left, operator, right):
                yield from self._between(left, right, *_OPERATORS[type(operator)])
            case ast.AugAssign(target, operator, value):
                others = (*_OPERATORS[type(operator)], "")
                yield from self._between(target, value, *(f"{other}=" for other in others))
            case ast.BoolOp(connective, values):
                for left, right in itertools.pairwise(values):
                    yield from self._between(left, right, *_OPERATORS[type(connective)])
            case ast.Compare(first, comparisons, rest):
                for left, comparison, right in zip([first, *rest], comparisons, rest, strict=False):
                    yield from self._between(left, right, *_OPERATORS[type(comparison)])

    def _statements(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Break():
                return ["pass", "continue"]
            case ast.Continue():
                return ["pass", "break"]
            case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.Expr() | ast.Return():
                return ["pass"]
        return []

    def _expressions(self, node: ast.expr) -> list[str]:
        match node:
            case ast.Constant(bool(value)):
                return [repr(not value)]
            case ast.Constant(int(value) | float(value)):
                return [repr(value + 1), repr(value - 1)]
            case ast.Constant(str(value)):
                return ['""' if value else '"?"']
            case ast.UnaryOp(_, operand):
                return [self._of(operand)]
            case ast.BinOp(left, _, right):
                return [self._of(left), self._of(right)]
            case ast.BoolOp(_, values):
                return list(map(self._of, values))
            case ast.Call(_, [argument, *_]) if _called(node) in _WRAPPERS:
                return [self._of(argument)]
            case ast.Call(ast.Attribute(copied, "copy"), []):
                return [self._of(copied)]
            case ast.Call(ast.Name("range"), [stop]):
                return [f"range({self._of(stop)} {change})" for change in ("- 1", "+ 1")]
        return []

    def _between(self, left: ast.expr, right: ast.expr, *operators: str) -> Iterator[_Edit]:
        start, end = self._span(left)[1], self._span(right)[0]
        old = re.compile(r"[^\s()\\]+( +(not|in))?").search(self.text, start, end)
        assert old is not None
        return (_Edit(*old.span(), operator) for operator in operators)

    def _replace(self, node: ast.expr | ast.stmt, *texts: str) -> Iterator[_Edit]:
        return (_Edit(*self._span(node), text) for text in texts)

    def _of(self, node: ast.expr) -> str:
        return self.text[slice(*self._span(node))]

    def _span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, utf8_column: int) -> int:
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:utf8_column].decode())


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """All but annotations, docstrings, assertions, and f-strings, whose positions vary."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.JoinedStr | ast.Assert):
        return
    yield node
    annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _walk(child)


def _called(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _confusions(function: ast.FunctionDef) -> Iterator[tuple[ast.Name, str]]:
    """Each use of a variable, with each earlier one that is used in the same way.

    Putting a table where an index belongs would only crash, and teach nothing about the checks.
    """
    nodes = list(_walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound_at = {node.arg: node.lineno for node in nodes if isinstance(node, ast.arg)}
    for name in names:
        if isinstance(name.ctx, ast.Store) and name.id != "_":
            bound_at.setdefault(name.id, name.lineno)
    role: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Subscript):
            for index in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
                if isinstance(index, ast.Name):
                    role.setdefault(index.id, "index")
        match node:
            case (
                ast.Subscript(ast.Name(id))
                | ast.Attribute(ast.Name(id))
                | ast.For(_, ast.Name(id))
                | ast.comprehension(_, ast.Name(id))
            ):
                role[id] = "container"
    for name in names:
        if isinstance(name.ctx, ast.Load) and name.id in bound_at:
            for other, line in bound_at.items():
                if other != name.id and line < name.lineno and role.get(other) == role.get(name.id):
                    yield name, other
