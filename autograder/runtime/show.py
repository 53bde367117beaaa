"""Calls, results and tracebacks as a student reads them."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from .outputs import Opaque, Raised, clean
from .suite import Hook
from .timer import OutOfTime

_MAX_SHOWN = 400
_MAX_DEPTH = 6
_BRACKETS: dict[type, tuple[str, str]] = {tuple: ("(", ")"), set: ("{", "}"), dict: ("{", "}")}


def source(value: Any) -> str:
    """Python that rebuilds an argument exactly."""
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    if isinstance(value, list):
        return f"[{', '.join(map(source, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(source, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{source(key)}: {source(each)}' for key, each in value.items())}}}"
    return repr(value)


def call_text(name: str, driver: Hook | None, args: tuple[Any, ...]) -> str:
    arguments = [source(argument) for argument in args]
    if driver is None:
        return f"{name}({', '.join(arguments)})"
    return f"{driver.name}({', '.join([name, *arguments])})"


def number(value: float) -> str:
    return repr(float(f"{value:.10g}"))


def result_text(output: Any) -> str:
    if isinstance(output, Raised):
        return "no result in time" if output.kind == OutOfTime.__name__ else str(output)
    return clean(_brief(output, 0, [_MAX_SHOWN]), 10 * _MAX_SHOWN)


def _brief(value: Any, depth: int, room: list[int]) -> str:
    room[0] -= 1
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if isinstance(value, float):
        return number(value)
    if not isinstance(value, np.ndarray | list | tuple | set | dict):
        return repr(value[:_MAX_SHOWN] if isinstance(value, str | bytes) else value)
    parts = []
    for element in value:
        if room[0] <= 0 or depth > _MAX_DEPTH:
            parts.append("...")
            break
        part = _brief(element, depth + 1, room)
        if isinstance(value, dict):
            part += ": " + _brief(value[element], depth + 1, room)
        parts.append(part)
    opening, closing = _BRACKETS.get(type(value), ("[", "]"))
    return opening + ", ".join(sorted(parts) if isinstance(value, set) else parts) + closing


def traceback_text(error: Raised, files: Mapping[str, bytes], origins: Mapping[str, str]) -> str:
    lines = []
    for (file, line, function), repeats in itertools.groupby(error.frames):
        lines.append(f'File "{origins.get(file, file)}", line {line}, in {function}')
        code = files.get(file, b"").splitlines()[max(line - 1, 0) : max(line, 0)]
        lines += [f"    {text.decode('utf-8-sig', 'replace').strip()}" for text in code]
        if len(list(repeats)) > 1:
            lines.append("    (called again and again)")
    return "\n".join(clean(line) for line in [*lines, result_text(error)])
