"""Rewrite IPython's additions to Python, line for line."""

import re
import textwrap

from .syntax import lines_of

_CELLS_OF_PYTHON = {"time", "timeit", "capture", "prun", "memit", "debug", "python", "python3"}
_CELL_MAGIC = re.compile(r"%%(\w+)(.*)")
_TIMED = re.compile(r"%time +(.+)")
_RUN = re.compile(r"%run +(?:-\w +)*(?:\./)?(\w+)(?:\.py)?")
_COMMAND = re.compile(
    r"(?:[\w, ]{1,80}= *)?(?:%[A-Za-z]|!(?!=))"  # %magic, !shell, and `files = !ls`
    r"|\?|[\w.*]+\?\??\Z"  # help
    r"|(?:pip3?|conda) install |(?:cd|ls) [\w./~-]+\Z"  # these work without their %
)


def split_cell_magic(text: str) -> tuple[str, list[str], str]:
    """The name of the cell's `%%` magic ("" if it has none), its arguments, and the body."""
    lines = lines_of(text)
    first = next((i for i, line in enumerate(lines) if line.strip()[:1] not in ("", "#")), 0)
    if magic := _CELL_MAGIC.match(lines[first].strip()):
        return magic[1], magic[2].split(), "\n".join(lines[first + 1 :])
    return "", [], text


def holds_python(cell_magic: str) -> bool:
    return not cell_magic or cell_magic in _CELLS_OF_PYTHON


def without_magics(text: str) -> str:
    """For a cell that does not parse as it is: in one that does, `%` and `!` are Python's own."""
    lines, continued = [], False
    for line in lines_of(text):
        code = line.strip()
        indent = line[: len(line) - len(line.lstrip())]
        if continued:
            line = ""
        elif timed := _TIMED.fullmatch(code):
            line = indent + timed[1]
        elif run := _RUN.fullmatch(code):
            line = f"{indent}pass" if indent else f"from {run[1]} import *"
        elif _COMMAND.match(code):
            line = f"{indent}pass"
        continued = code.endswith("\\") and line.strip() in ("", "pass")
        lines.append(line)
    # IPython accepts a cell that is indented as a whole.
    return textwrap.dedent("\n".join(lines))
