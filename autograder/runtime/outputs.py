"""What one call of a student's function came to, as plain data."""

import numbers
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

MAX_TEXT = 500
MAX_FRAMES = 8
_MAX_DEPTH = 16
_FLOATS = frozenset([float, np.float64])
_MAX_BITS = 8192


@dataclass(frozen=True)
class Opaque:
    """A result that is not plain data. It equals no expected value."""

    description: str

    def __post_init__(self) -> None:
        _require_text(self.description)


@dataclass(frozen=True)
class Raised:
    """An exception, with the student's own frames as (file, line, function), innermost last."""

    kind: str
    text: str
    frames: list[tuple[str, int, str]]

    def __post_init__(self) -> None:
        _require_text(self.kind, self.text)
        if len(self.frames) > MAX_FRAMES:
            raise ValueError("too many frames")
        for file, line, function in self.frames:
            _require_text(file, function)
            if type(line) is not int:
                raise ValueError("not a line number")

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}" if self.text else self.kind


def clean(text: str, limit: int = MAX_TEXT) -> str:
    """Bounded text that any file or terminal can take: no control codes, no lone surrogates."""
    text = text if len(text) <= limit else text[: limit - 3] + "..."
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text)


def _require_text(*texts: str) -> None:
    # These records are rebuilt from what a child wrote.
    if not all(type(text) is str and clean(text) == text for text in texts):
        raise ValueError("not clean text")


TOO_LARGE = Opaque("a result far larger than the answer")


class _TooLarge(Exception):
    pass


def table_snapshot(value: Any, room: float) -> Any:
    """A snapshot, with floats in lists as an array: many times quicker to send and to judge."""
    if type(value) is list and value:
        rows = value if type(value[0]) is list else [value]
        if (
            {list}.issuperset(map(type, rows))
            and set(map(len, rows)) == {len(rows[0])}
            and 0 < len(rows) * len(rows[0]) < room
            and _FLOATS.issuperset(map(type, chain.from_iterable(rows)))
        ):
            return np.array(value)
    return snapshot(value, room)


def snapshot(value: Any, room: float = float("inf")) -> Any:
    """A plain copy of `value` that later calls cannot change, of at most `room` elements."""
    if (
        type(value) is np.ndarray
        and value.dtype.char == "d"
        and value.ndim > 0
        and value.size < room
    ):
        return value.copy()

    def spend(size: int) -> None:
        nonlocal room
        room -= size
        if room < 0:
            raise _TooLarge

    def copy(item: Any, depth: int) -> Any:
        if type(item) in (float, bool, type(None)):
            return item
        if depth > _MAX_DEPTH:
            raise _TooLarge
        if type(item) is list and _FLOATS.issuperset(map(type, item)):
            spend(len(item))
            return list(map(float, item))
        if isinstance(item, np.generic):
            item = float(item) if isinstance(item, np.floating) else item.item()
        if isinstance(item, int):
            if item.bit_length() > _MAX_BITS:
                raise _TooLarge
            return item if type(item) is bool else int(item)
        if isinstance(item, str | bytes):
            spend(len(item))
            return str(item) if isinstance(item, str) else bytes(item)
        if isinstance(item, list | tuple | set | frozenset | range | deque):
            spend(len(item))
            elements = [copy(element, depth + 1) for element in item]
            if isinstance(item, set | frozenset):
                return set(elements)
            return tuple(elements) if isinstance(item, tuple) else elements
        if isinstance(item, Mapping):
            spend(len(item))
            return {copy(key, depth + 1): copy(each, depth + 1) for key, each in item.items()}
        if isinstance(item, complex):
            is_real = abs(item.imag) <= 1e-9 * max(1.0, abs(item.real))
            return item.real if is_real else Opaque("a complex number")
        if hasattr(item, "toarray"):  # SciPy's sparse matrices
            item = item.toarray()
        if hasattr(item, "__array__") or hasattr(item, "buffer_info"):
            array = np.asarray(item)
            spend(array.size)
            if array.ndim and array.dtype.kind in "fiub":
                return array.astype({"f": float, "b": bool}.get(array.dtype.kind, np.int64))
            return copy(array.tolist(), depth + 1)
        if isinstance(item, numbers.Number) or hasattr(item, "__float__"):
            return float(item)
        return Opaque(clean(f"an object of type {type(item).__name__}"))

    try:
        return copy(value, 0)
    except _TooLarge:
        return TOO_LARGE
