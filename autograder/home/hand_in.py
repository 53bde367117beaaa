"""`check.py --zip`: pack the student's own files, once they are known to load."""

import zipfile
from pathlib import Path

from ..errors import InputError
from ..feedback.wording import UNWRITTEN
from ..runtime.results import ExerciseResult
from .folder import Handout
from .names import ANSWERS_FILE, NO_ANSWER


def pack(handout: Handout, results: list[ExerciseResult]) -> tuple[Path, list[str]]:
    """The zip, and what the student should know about it. Wrong answers are packed too."""
    if broken := [result for result in results if _is_broken(result)]:
        reasons = "".join(f"\n    {result.message}" for result in broken)
        raise InputError(
            f"No zip was written, as some files do not load:{reasons}\n"
            "Fix them, or move them out of this folder to hand in the rest."
        )
    files = dict(handout.work.files)
    unwritten = [result.name for result in results if result.status in UNWRITTEN]
    remarks = [f"Not written yet: {', '.join(unwritten)}."] if unwritten else []
    if packages := handout.other_packages:
        remarks.append(
            f"You import {', '.join(packages)}, which grading may not have. That is harmless "
            "only if your functions work without."
        )
    if (handout.folder / ANSWERS_FILE).is_file():
        files[ANSWERS_FILE] = (handout.folder / ANSWERS_FILE).read_bytes()
        if blank := files[ANSWERS_FILE].count(NO_ANSWER.encode()):
            places = "one place" if blank == 1 else f"{blank} places"
            remarks.append(f"{ANSWERS_FILE} still says {NO_ANSWER} in {places}.")
    path = handout.folder / f"{handout.suite.assignment}-submission.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path, [f"It holds {', '.join(files) or 'nothing'}.", *remarks]


def _is_broken(result: ExerciseResult) -> bool:
    """There is a file, but no function came of it."""
    return not result.loaded or (result.status == "missing" and result.file is not None)
