"""A module that might hold answers, whether it came as a `.py` file or was made from something."""

import ast
import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .magics import without_magics
from .names import split_name
from .remarks import Remarks
from .syntax import bindings, blocks, declared, decode, parse

SYNTAX_ERROR = "it is not valid Python"

_MAGIC_LINE = re.compile(rb"^[ \t]*[%!][A-Za-z]", re.MULTILINE)
_IMPORTING = re.compile(r"import(?![a-z])|\.py['\"]")
_IMPORT_LIST = re.compile(r"import *\(([^()]*)\)")


@dataclass(eq=False)
class Source:
    path: str
    """Where the student would look for it."""
    data: bytes
    module: str = ""
    """The name that the student's other code would import it by; "" if there is none."""

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @cached_property
    def stem(self) -> str:
        return self.module or split_name(self.path).stem

    @cached_property
    def statements(self) -> dict[str, ast.AST] | None:
        """The last statement to bind each top-level name. None if the text does not parse."""
        tree = parse(decode(self.data))
        return dict(bindings(tree)) if tree else None

    @cached_property
    def imported(self) -> set[str]:
        """Every word on a line that imports: roughly, the modules that this one needs."""
        text = decode(self.data)
        lines = [line for line in text.splitlines() if _IMPORTING.search(line)]
        return set(re.findall(r"\w+", " ".join(lines + _IMPORT_LIST.findall(text))))


def from_module(path: str, data: bytes, exercises: Sequence[str], remarks: Remarks) -> list[Source]:
    """The file itself, unless one syntax error would cost several exercises."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", errors="replace").encode()
    source = Source(path, data, split_name(path).stem)
    # A module that was exported or pasted from a notebook keeps its magics.
    if _MAGIC_LINE.search(data) and source.statements is None:
        source = Source(path, data := without_magics(decode(data)).encode(), source.module)
    if len(declared(data, exercises)) < 2 or source.statements is not None:
        return [source]
    sound, fragments, first = [], {}, 1
    for block in blocks(decode(data)):
        breaks = block.count("\n")
        if parse(block):
            sound.append(block)
        else:
            # Blank lines keep the numbers in a traceback true to the student's file.
            sound.append("\n" * breaks)
            remarks.skip(f"the statement at line {first} of {path}", SYNTAX_ERROR)
            fragments.update(dict.fromkeys(declared(block.encode(), exercises), (first, block)))
        first += breaks + 1
    broken = [
        Source(path, ("\n" * (first - 1) + block).encode())
        for first, block in sorted(set(fragments.values()))
    ]
    return [Source(path, "\n".join(sound).encode(), source.module), *broken]
