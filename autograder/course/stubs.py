"""A stub is its solution with the marked regions taken out, as in nbgrader."""

import difflib
from pathlib import Path

from ..errors import InputError

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def make_stub(solution: str, path: Path) -> str:
    lines: list[str] = []
    opened_at = None
    regions = 0
    for number, line in enumerate(solution.splitlines(), start=1):
        text = line.strip()
        if text == BEGIN and opened_at is None:
            opened_at, regions = number, regions + 1
            indent = line[: len(line) - len(line.lstrip())]
            lines += [f"{indent}# YOUR CODE HERE", f"{indent}raise NotImplementedError()"]
        elif text == END and opened_at is not None:
            opened_at = None
        elif text in (BEGIN, END):
            missing = END if text == BEGIN else BEGIN
            raise InputError(f"{path}:{number}: {text} needs a {missing} before it")
        elif _resembles_marker(text):
            raise InputError(
                f"{path}:{number}: {text!r} looks like a marker. "
                f"Write exactly {BEGIN} or {END}, on a line of its own."
            )
        elif opened_at is None:
            lines.append(line)
    if opened_at is not None:
        raise InputError(f"{path}:{opened_at}: {BEGIN} has no {END}")
    if not regions:
        raise InputError(f"{path}: there is no {BEGIN}, so the stub would give the answer away")
    return "\n".join(lines) + "\n"


def _resembles_marker(line: str) -> bool:
    comment = line.partition("#")[2].strip("# ").upper()
    return bool(difflib.get_close_matches(comment, ["BEGIN SOLUTION", "END SOLUTION"], 1, 0.85))
