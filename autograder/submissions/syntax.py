"""Look at Python source without running it."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from enum import Enum

# Before 3.11, ast.parse overflows the C stack on a long enough chain such as `a.b.c...`. Each
# link needs its own run of these characters. Real answers have a few hundred.
_CHAIN_LINK = re.compile(r"[-+*/%@&|^<>.(\[{]+")
_MAX_CHAIN_LINKS = 10_000
# Each block is parsed on its own. Real answers have a few dozen.
_MAX_BLOCKS = 500

_DEFINITION = re.compile(rb"\bdef[ \t]+(\w+)")
_OPENS_BLOCK = re.compile(r"@|(?:def|class|import|from) ")
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally|return)\b)[\w%!]")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_NEEDS_A_FUNCTION = (ast.Return, ast.Yield, ast.YieldFrom, ast.Await, ast.AsyncFor, ast.AsyncWith)


class Binding(Enum):
    """What a module does with an exercise's name."""

    DEFINES = "defines"
    IMPORTS = "imports"
    STUB = "stub"
    NONE = "none"


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def lines_of(text: str) -> list[str]:
    """Lines as Python counts them: `str.splitlines` would also break at a form feed."""
    return re.split(r"\r\n?|\n", text)


def parse(text: str) -> ast.Module | None:
    """None if the text is not Python, or is too intricate to parse safely."""
    if len(text) > _MAX_CHAIN_LINKS and len(_CHAIN_LINK.findall(text)) > _MAX_CHAIN_LINKS:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    # The parser lets these through, and the compiler does not.
    return None if any(isinstance(node, _NEEDS_A_FUNCTION) for node in run_at_load(tree)) else tree


def run_at_load(root: ast.AST) -> Iterator[ast.AST]:
    """Every node but those in the bodies of functions, in the order of the source."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, _FUNCTIONS):
            waiting += [node.args, *node.decorator_list]
        elif not isinstance(node, ast.Lambda):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def declared(data: bytes, exercises: Sequence[str]) -> list[str]:
    """The exercises for which there is a `def`, judged by the text alone."""
    names = set(_DEFINITION.findall(data))
    return [exercise for exercise in exercises if exercise.encode() in names]


def may_bind(data: bytes, name: str) -> bool:
    """A quick test, which spares parsing a module that only calls or mentions `name`."""
    word = name.encode()
    pattern = rb"(?:def|class|as)[ \t]+%b\b|%b[ \t]*=|\n%b[:,]" % (word, word, word)
    return word in data and re.search(pattern, data) is not None


def bindings(root: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each name that the code gives a value at its top level, with the statement that does it."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            yield node.name, node
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((a.asname or a.name.partition(".")[0], node) for a in node.names)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for name in (inner for target in targets for inner in ast.walk(target)):
                if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                    yield name.id, node
        elif not isinstance(node, ast.expr):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def binding_of(statement: ast.AST | None) -> Binding:
    if statement is None:
        return Binding.NONE
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return Binding.IMPORTS
    return Binding.STUB if _is_stub(statement) else Binding.DEFINES


def _is_stub(statement: ast.AST) -> bool:
    if not isinstance(statement, ast.FunctionDef):
        return False
    for step in statement.body:
        match step:
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                continue
            case ast.Raise(exc=ast.Name(id=error) | ast.Call(func=ast.Name(id=error))):
                return error == "NotImplementedError"
        return False
    return True


def blocks(text: str) -> list[str]:
    """Cut text that does not parse where its top-level statements seem to begin."""
    found: list[list[str]] = [[]]
    previous = ""
    for line in lines_of(text):
        after_gap = not previous.strip() and _STARTS_STATEMENT.match(line)
        if found[-1] and not previous.startswith("@") and (_OPENS_BLOCK.match(line) or after_gap):
            found.append([])
        found[-1].append(line)
        previous = line
    return ["\n".join(lines) for lines in found] if len(found) <= _MAX_BLOCKS else [text]
