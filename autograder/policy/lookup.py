"""Finding people by an id or a name that someone typed, or that a spreadsheet tidied."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Lookup(Generic[T]):
    """An index from text to everyone whom it may mean. More than one result is an ambiguity."""

    def __init__(
        self, entries: Iterable[tuple[str, T]], spellings: Callable[[str], Iterable[str]]
    ) -> None:
        self._spellings = spellings
        self._index: dict[str, dict[T, None]] = defaultdict(dict)
        for text, value in entries:
            for spelling in filter(None, spellings(text)):
                self._index[spelling][value] = None

    def find(self, text: str) -> list[T]:
        found = (self._index.get(spelling, ()) for spelling in self._spellings(text))
        return list(dict.fromkeys(value for values in found for value in values))


class IdLookup(Generic[T]):
    """Finds an id as it is spelt or, failing that, without its case and its leading zeros."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        pairs = list(entries)
        self.exact = Lookup(pairs, lambda text: [text.strip()])
        self.loose = Lookup(pairs, _id_spellings)

    def find(self, text: str) -> list[T]:
        return self.exact.find(text) or self.loose.find(text)


def _id_spellings(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).strip().casefold().removeprefix("#")
    number = re.fullmatch(r"0*(\d+)(?:[.,]0+)?", plain)
    return [number[1] if number else plain]


def name_spellings(name: str) -> set[str]:
    """Keys that `Quill, Mira`, `Mira Quill` and Canvas's `quillmira` have in common."""
    last, _, first = name.partition(",")
    letters = unicodedata.normalize("NFKD", f"{first} {last}".replace("_", " ")).casefold()
    # Only Latin accents go: in other scripts a combining mark may be all that tells names apart.
    words = re.sub(r"[\u0300-\u036f\x00-\x1f!-/:-@\[-`{-\x7f’]", "", letters).split()
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
