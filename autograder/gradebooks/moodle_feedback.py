"""The zip for Moodle's "Upload multiple feedback files in a zip"."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from autograder.submissions.model import Submission
from autograder.tables import replacing


def write_moodle_feedback(path: Path, pages: Iterable[tuple[Submission, Path]]) -> list[str]:
    """Zip the feedback page of each submission from a Moodle download. Returns notes for staff."""
    notes = []
    with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for submission, page in pages:
            if not submission.id.isdecimal():
                notes.append(f"{submission.id} has no Moodle id, so is not in {path.name}.")
                continue
            # Moodle ignores the name, but splits at "_" and skips what starts with "." or "~".
            name = " ".join(re.findall(r"[^\W_]+", submission.name)) or "Participant"
            archive.write(page, f"{name}_{submission.id}_assignsubmission_file_/feedback.html")
    return notes
