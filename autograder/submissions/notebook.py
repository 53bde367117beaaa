"""Read a notebook's JSON, and turn its code into modules. No kernel is involved."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import limits
from .cells import Cell, answered, join
from .magics import holds_python, split_cell_magic, without_magics
from .remarks import Remarks
from .sources import SYNTAX_ERROR, Source
from .syntax import blocks, declared, parse
from .tree import Refused

NOT_AN_ANSWER = "# autograder: not part of your answer"
"""The first line of the released notebook's own cells."""
_OWN_CELL_IDS = ("check_", "experiment_")


class NotebookCell(NamedTuple):
    kind: str
    text: str
    grade_id: str


def read_cells(data: bytes) -> list[NotebookCell]:
    if sum(map(data.count, b",[{")) > limits.NOTEBOOK_VALUES:
        raise Refused(f"a notebook may hold {limits.NOTEBOOK_VALUES:,} values: clear its outputs")
    try:
        cells = json.loads(data)["cells"]
        if len(cells) > limits.NOTEBOOK_CELLS:
            raise Refused(f"a notebook may have {limits.NOTEBOOK_CELLS:,} cells")
        return [_cell(cell) for cell in cells]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Refused("it is damaged, or is not a notebook") from error


def _cell(cell: Any) -> NotebookCell:
    # JSON can spell half of a surrogate pair, which cannot be written to any file.
    text = "".join(cell.get("source") or "").encode(errors="replace").decode()
    marks = (cell.get("metadata") or {}).get("nbgrader") or {}
    return NotebookCell(str(cell.get("cell_type")), text, str(marks.get("grade_id") or ""))


def from_notebook(
    path: str, cells: Sequence[NotebookCell], exercises: Sequence[str], remarks: Remarks
) -> list[Source]:
    """One module; then one for each file that it writes, and for each answer that is not Python."""
    code = {
        number: cell.text
        for number, cell in enumerate(cells, 1)
        if cell.kind == "code" and not _is_ours(cell, exercises)
    }
    if sum(map(len, code.values())) > limits.CODE_FILE_BYTES:
        raise Refused(f"a notebook may hold {limits.describe(limits.CODE_FILE_BYTES)} of code")
    files: dict[str, str] = {}
    sound, broken = [], {}
    for number, text in code.items():
        magic, arguments, body = split_cell_magic(text)
        if magic in ("writefile", "file") and arguments and arguments[-1].endswith(".py"):
            module = arguments[-1].removesuffix(".py").rpartition("/")[2]
            files[module] = (files.get(module, "") if "-a" in arguments else "") + body + "\n"
        elif not holds_python(magic):
            remarks.skip(f"cell {number} of {path}", "its %% magic does not run Python")
        else:
            for part, cell in _parts(body, exercises):
                if cell:
                    sound.append(cell)
                    continue
                where = f"cell {number}" if part == body else f"a part of cell {number}"
                remarks.skip(f"{where} of {path}", SYNTAX_ERROR)
                broken.update(dict.fromkeys(declared(part.encode(), exercises), part))
    done = answered(sound, exercises)
    fragments = dict.fromkeys(part for name, part in broken.items() if name not in done)
    return [
        Source(path, join(sound, exercises).encode()),
        *(Source(path, text.encode(), name) for name, text in files.items() if _is_module(name)),
        *(Source(path, without_magics(part).encode()) for part in fragments),
    ]


def _is_module(name: str) -> bool:
    return name.isidentifier() and len(name.encode()) < limits.PATH_BYTES


def _is_ours(cell: NotebookCell, exercises: Sequence[str]) -> bool:
    """Unless the student wrote an answer in it, or in a copy of it."""
    marked = cell.grade_id.startswith(_OWN_CELL_IDS) or cell.text.lstrip().startswith(NOT_AN_ANSWER)
    return marked and not declared(cell.text.encode(), exercises)


def _parts(text: str, exercises: Sequence[str]) -> list[tuple[str, Cell | None]]:
    """The cell, or its statements if one syntax error would cost several exercises."""
    cell = _parsed(text)
    if cell or len(declared(text.encode(), exercises)) < 2:
        return [(text, cell)]
    return [(block, _parsed(block)) for block in blocks(text)]


def _parsed(text: str) -> Cell | None:
    if not (tree := parse(text)):
        text = without_magics(text)
        tree = parse(text)
    return Cell(text, tree) if tree else None
