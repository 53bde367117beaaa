"""Plain data as bytes and back: a JSON header, then the contents of every array.

This is the only form in which anything leaves a student's process, so `loads` trusts nothing
and builds nothing but numbers, text, containers, numeric arrays and the records it is given.
"""

import dataclasses
import json
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

_DTYPES = {"f": np.dtype("<f8"), "i": np.dtype("<i8"), "b": np.dtype("?")}
_SCALARS = frozenset([bool, int, float, str, type(None)])
_LENGTH_BYTES = 4
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class WireError(ValueError):
    """The bytes are not a message."""


@lru_cache(maxsize=1024)
def _describe(kind: str, shape: tuple[int, ...]) -> tuple[str, np.dtype[Any]]:
    return _to_json({kind: shape}), _DTYPES[kind]


def dumps(value: Any) -> bytes:
    chunks: list[bytes] = []

    def node(item: Any) -> str:
        kind = type(item)
        if kind is np.ndarray:
            text, dtype = _describe(item.dtype.kind, item.shape)
            chunks.append(item.astype(dtype, copy=False).tobytes())
            return text
        if kind in _SCALARS:
            return _to_json(item)
        if kind is list:
            flat = _SCALARS.issuperset(map(type, item))
            return _to_json(item) if flat else f"[{','.join(map(node, item))}]"
        if kind is bytes:
            chunks.append(item)
            content: Any = len(item)
        elif kind is dict:
            content = list(map(list, item.items()))
        elif kind is tuple or kind is set:
            content = list(item)
        else:
            content = [getattr(item, field.name) for field in dataclasses.fields(item)]
        return f'{{"{kind.__name__}":{node(content)}}}'

    header = node(value).encode()
    return b"".join([len(header).to_bytes(_LENGTH_BYTES, "little"), header, *chunks])


def header_end(message: bytes) -> int:
    """Where the contents of the arrays begin."""
    return _LENGTH_BYTES + int.from_bytes(message[:_LENGTH_BYTES], "little")


def loads(message: bytes, records: Iterable[type] = (), max_header: float = math.inf) -> Any:
    """Read what `dumps` wrote. `records` are the dataclasses that may appear in it."""
    constructors = {record.__name__: record for record in records}
    end = header_end(message)
    position = end

    def take(size: int) -> bytes:
        nonlocal position
        if not 0 <= size <= len(message) - position:
            raise WireError("the message is shorter than its header says")
        position += size
        return message[position - size : position]

    def build(tagged: dict[str, Any]) -> Any:
        ((tag, content),) = tagged.items()
        if tag in _DTYPES:
            # An empty array takes no bytes, but its shape could still be made to cost memory.
            if not all(type(n) is int and 0 <= n <= len(message) for n in content):
                raise WireError("impossible shape")
            if len(content) > 32 or math.prod(n or 1 for n in content) > len(message):
                raise WireError("impossible shape")
            dtype = _DTYPES[tag]
            contents = take(math.prod(content) * dtype.itemsize)
            return np.frombuffer(contents, dtype).reshape(content).copy()
        if tag == "bytes":
            return take(content)
        if tag in constructors:
            return constructors[tag](*content)
        return {"tuple": tuple, "set": set, "dict": dict}[tag](content)

    if end > min(len(message), max_header):
        raise WireError("the header is too long")
    try:
        return json.loads(message[_LENGTH_BYTES:end].decode(), object_hook=build)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise WireError(str(error)) from error
