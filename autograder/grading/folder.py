"""The files of an output folder. A run replaces or removes only those that a run has written."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from ..course import Assignment
from ..errors import InputError
from .store import STATE_FOLDER, Store

RESULTS, GRADES, REPORT, MARKS = "results.json", "grades.csv", "index.html", "marks.csv"
FEEDBACK, QUESTIONS, UPLOAD = "feedback", "questions", "upload"
MOODLE_FEEDBACK = f"{UPLOAD}/moodle-feedback.zip"

_SAFE_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w.@ -]{0,79}", re.ASCII)


def page_paths(folder: str, ids: Collection[str]) -> dict[str, str]:
    """A file for each id, which no disk confuses with another's. Plain ids name their own."""
    spellings = Counter(key.lower() for key in ids)

    def stem(key: str) -> str:
        if _SAFE_NAME.fullmatch(key) and spellings[key.lower()] == 1:
            return key
        words = "-".join(re.findall(r"\w+", key, re.ASCII))[:40]
        return f"{words or 'student'}~{hashlib.sha256(key.encode()).hexdigest()[:16]}"

    return {key: f"{folder}/{stem(key)}.html" for key in ids}


def question_pages(assignment: Assignment) -> dict[str, str]:
    return page_paths(QUESTIONS, assignment.settings.questions)


class Folder:
    """Paths are relative and POSIX. Each may have a digest of what its file was made from."""

    def __init__(self, out: Path, store: Store) -> None:
        self.out = out
        self._store = store
        self._digests: dict[str, str] = store.read("files")

    def claim(self, paths: Iterable[str]) -> None:
        """Call before writing. Raises InputError if something else is in the way."""
        new = [path for path in paths if path not in self._digests]
        # On some disks a page of our own is found under another spelling.
        ours = {path.lower() for path in self._digests}
        for path in new:
            if os.path.lexists(self.out / path) and path.lower() not in ours:
                raise self._in_the_way(path)
        for parent in {path.rpartition("/")[0] for path in new}:
            if (self.out / parent).is_file():
                raise self._in_the_way(parent)
        self.note(dict.fromkeys(new, ""))

    def _in_the_way(self, path: str) -> InputError:
        return InputError(
            f"{self.out / path} was not written by this command, and would be overwritten. "
            "Move it, or choose another folder with --out."
        )

    def is_current(self, path: str, digest: str) -> bool:
        # pathlib would take several times as long, for every student of every regrade.
        return self._digests.get(path) == digest and os.access(f"{self.out}/{path}", os.F_OK)

    def note(self, digests: Mapping[str, str]) -> None:
        self._store.write("files", digests)
        self._digests.update(digests)

    def written(self) -> set[str]:
        return set(self._digests)

    def remove(self, paths: Collection[str]) -> None:
        for path in paths:
            (self.out / path).unlink(missing_ok=True)
            del self._digests[path]
        self._store.delete("files", paths)

    def sweep_drafts(self) -> None:
        """What a killed run was in the middle of writing."""
        for folder in ("", STATE_FOLDER, FEEDBACK, QUESTIONS, UPLOAD):
            for draft in (self.out / folder).glob(".*.[0-9]*.draft"):
                draft.unlink()
