"""Build HTML in which every string is text unless it was made here."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import TypeAlias

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"
# Control codes, lone surrogates, and the marks that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SPECIAL = re.compile(f"[&<>'\"{_UNPRINTABLE.pattern[1:]}")
_CODE_SPAN = re.compile(r"`([^`\n]+)`")


class Html(str):
    """Markup that is safe as it stands."""


Content: TypeAlias = str | Iterable["Content"] | None


def _markup(child: Content) -> str:
    if type(child) is Html:
        return child
    if isinstance(child, str):
        return escape(_UNPRINTABLE.sub("?", child)) if _SPECIAL.search(child) else child
    return "".join(map(_markup, child)) if child else ""


def tag(name: str, *children: Content, **attributes: str | bool | None) -> Html:
    """An element. Write `class_` for class and `data_n` for data-n."""
    opening = _opening(name, **attributes) if attributes else name
    return Html(f"<{opening}>{''.join(map(_markup, children))}</{name}>")


@lru_cache(maxsize=1024)
def _opening(name: str, **attributes: str | bool | None) -> str:
    return name + "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else _markup(value)}"'
        for key, value in attributes.items()
        if value
    )


def separated(items: Iterable[Content]) -> Html:
    return Html(", ".join(map(_markup, items)))


@lru_cache(maxsize=1024)
def prose(text: str) -> Html:
    """Text in which `backticks` mark code."""
    return Html(_CODE_SPAN.sub(r"<code>\1</code>", _markup(text)))


def document(title: str, *body: Content) -> str:
    """A whole page, which may neither run a script nor use the network."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}<style>{_style()}</style></head>"
        f"{tag('body', tag('main', *body))}</html>\n"
    )


@cache
def _style() -> str:
    return Path(__file__).with_name("page.css").read_text(encoding="utf-8")
