"""The student's code with line numbers, and the line that failed marked."""

import re
from functools import lru_cache

from ..runtime.results import ExerciseResult
from .markup import Html, tag

_MAX_LINES = 200
_MAX_COLUMNS = 300
_CONTEXT = 3
_LINE_END = re.compile(r"\r\n?|\n")


def failing_line(result: ExerciseResult) -> int | None:
    """The innermost line of the graded file in the traceback."""
    frame = rf'^File "{re.escape(result.file or "")}", line (\d{{1,9}}), in '
    found = re.findall(frame, result.traceback, re.MULTILINE) if result.traceback else []
    return int(found[-1]) if found else None


def listing(result: ExerciseResult, code: str, shared: bool) -> Html:
    """Of a long file, or one `shared` with other exercises, only the part about this one."""
    lines = _LINE_END.split(code.rstrip())
    failed = failing_line(result)
    start, end = _definition(lines, result.name)
    first, last = (start, end) if shared or len(lines) > _MAX_LINES else (0, len(lines))
    shown = set(range(first, min(last, first + _MAX_LINES)))
    if failed is not None:
        shown.update(range(max(failed - 1 - _CONTEXT, 0), min(failed + _CONTEXT, len(lines))))
    shown -= {index for index in _docstring(lines, start, end) if index + 1 != failed}

    rows, after = [], 0
    for index in [*sorted(shown), len(lines)]:
        if index > after:
            gap = f"lines {after + 1} to {index}" if index > after + 1 else f"line {index}"
            rows.append(tag("span", f"⋯ {gap} not shown", class_="gap"))
        after = index + 1
        if index < len(lines):
            rows.append(_row(after, lines[index][: _MAX_COLUMNS + 1], after == failed))
    return tag("pre", rows, class_="listing")


@lru_cache(maxsize=2048)  # Most lines are the stub's, and the same for everyone.
def _row(number: int, line: str, failed: bool) -> Html:
    line = line if len(line) <= _MAX_COLUMNS else line[:_MAX_COLUMNS] + "…"
    return tag("mark" if failed else "span", line, data_n=str(number))


def _definition(lines: list[str], name: str) -> tuple[int, int]:
    """Where the last function of this name is, or the whole file. The code need not parse."""
    starts = [i for i, line in enumerate(lines) if line.startswith(f"def {name}(")]
    if not starts:
        return 0, len(lines)
    rest = range(starts[-1] + 1, len(lines))
    return starts[-1], next((i for i in rest if lines[i][:1].isidentifier()), len(lines))


def _docstring(lines: list[str], start: int, end: int) -> range:
    """The inner lines of the docstring: they are the stub's, and often longer than the answer."""
    quotes = [i for i in range(start, end) if '"""' in lines[i]][:2]
    if len(quotes) < 2 or lines[quotes[0]].count('"""') > 1:
        return range(0)
    follows_header = quotes[0] > start and lines[quotes[0] - 1].rstrip().endswith(":")
    inner = range(quotes[0] + 1, quotes[1])
    return inner if follows_header and len(inner) > _CONTEXT else range(0)
