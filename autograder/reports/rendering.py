"""The staff's pages are Jinja templates, in which every value is escaped."""

import os
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..feedback.markup import prose
from ..feedback.wording import points
from ..suite import cache_folder


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        bytecode_cache=_bytecode_cache(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "prose": lambda text: Markup(prose(text)),
        "points": lambda score: "–" if score is None else points(score),
        "percent": _percent,
    }
    return environment


def _bytecode_cache() -> FileSystemBytecodeCache | None:
    """Compiling the templates takes longer than filling them in for a thousand students."""
    folder = cache_folder()
    return FileSystemBytecodeCache(str(folder)) if os.access(folder, os.W_OK) else None


def _percent(share: float) -> str:
    """Rounding must not turn a few students into nobody, or nearly all into all."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"
