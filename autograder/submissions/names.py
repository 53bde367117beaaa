"""What a file's name says about it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from . import limits

Role = Literal["code", "notebook", "zip", "archive", "text", "document", "media", "data"]

_SUFFIXES: dict[Role, str] = {
    # Editors and browsers on Windows add a second suffix.
    "code": ".py .pyw .py.py .py.txt",
    "notebook": ".ipynb .ipynb.ipynb .ipynb.json .ipynb.txt",
    "zip": ".zip",
    "archive": ".7z .rar .tar .tgz .tar.gz .tar.bz2 .tar.xz",
    "text": ".md .markdown .txt .md.txt",
    "document": ".pdf .doc .docx .odt .rtf .pages .html .htm .tex",
    # Compiled code is here too: the grader runs only source.
    "media": ".png .jpg .jpeg .gif .svg .heic .mp4 .mov .pptx .exe .so .dll .pyd .dylib",
}
_ROLES = {suffix: role for role, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}

SIZE_LIMITS: dict[Role, int] = {
    "code": limits.CODE_FILE_BYTES,
    "notebook": limits.NOTEBOOK_BYTES,
    "zip": limits.ZIP_BYTES,
    "text": limits.DATA_FILE_BYTES,
    "data": limits.DATA_FILE_BYTES,
}
"""Files in the other roles are never read."""

# What browsers, file managers and Canvas add to a name that is taken.
_COPY_MARK = re.compile(
    r"(?: ?\((\d{1,3})\)|[- ](\d{1,2})|(?: - | |-|_)copy(?: ?(\d{1,3}))?"
    r"|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\Z",
    re.IGNORECASE,
)
_MARK_AFTER_SUFFIX = re.compile(r"(.+)(\.py|\.ipynb|\.zip)( ?\(\d+\)|[- ]\d+| +)", re.IGNORECASE)
_VERSION_WORD = re.compile(
    r"v?\d{1,2}|copy\d*|of|my|new|old|final|fixed|latest|backup|bak|draft|solutions?|answers?"
)
_STALE_WORDS = {"old", "backup", "backups", "bak", "draft", "drafts", "archive", "previous"}
_STALE_WORDS |= {"test", "tests"}


class FileName(NamedTuple):
    stem: str
    suffix: str
    role: Role


def split_name(path: str) -> FileName:
    name = path.rpartition("/")[2]
    # Some sites number a copy after its suffix.
    if late_mark := _MARK_AFTER_SUFFIX.fullmatch(name):
        name = late_mark[1] + late_mark[3].rstrip() + late_mark[2]
    stem, dot, last = name.rpartition(".")
    if not stem:
        return FileName(name, "", "data")
    shorter, _, before = stem.rpartition(".")
    if shorter and (role := _ROLES.get(f".{before}.{last}".lower())):
        return FileName(shorter, f".{before}.{last}", role)
    return FileName(stem, dot + last, _ROLES.get(f".{last}".lower(), "data"))


def original_stem(stem: str) -> tuple[str, int]:
    """Without the marks of a copy, and the copy's number: `utils (2)` gives `("utils", 2)`."""
    number = 0
    while (mark := _COPY_MARK.search(stem)) and mark.start():
        number = number or int(mark[1] or mark[2] or mark[3] or 1)
        stem = stem[: mark.start()]
    return stem, number


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def is_version_word(word: str) -> bool:
    return bool(_VERSION_WORD.fullmatch(word))


def looks_stale(path: str) -> bool:
    return not _STALE_WORDS.isdisjoint(words(path))


def named_exercise(stem: str, exercises: Sequence[str]) -> tuple[str | None, str]:
    """The exercise that a file is named after, and what else its name says.

    `TD0 update (1)` gives `("td0_update", "")`; `mira_td0_update` gives `("td0_update", "mira")`.
    """
    if stem in exercises:
        return stem, ""
    original, _ = original_stem(stem)
    # Longest first: `sarsa_step` is not named after `sarsa`.
    for exercise in sorted(exercises, key=len, reverse=True):
        if found := _spellings(exercise).search(original):
            rest = original[: found.start()] + original[found.end() :]
            return exercise, "" if all(map(is_version_word, words(rest))) else rest.strip(" _-.")
    return None, stem


@lru_cache
def _spellings(exercise: str) -> re.Pattern[str]:
    letters = r"[\W_]?".join(map(re.escape, "".join(words(exercise))))
    return re.compile(rf"(?<![a-z]){letters}(?![a-z])", re.IGNORECASE)
