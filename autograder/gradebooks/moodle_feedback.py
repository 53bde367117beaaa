"""The zip for Moodle's "Upload multiple feedback files in a zip"."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from ..files import write_atomically
from ..submissions.model import Submission


def write_moodle_feedback(path: Path, pages: Iterable[tuple[Submission, Path]]) -> list[str]:
    """Zip the feedback page of each submission from a Moodle download. Returns notes for staff."""
    notes = []
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for submission, page in pages:
            if not submission.id.isdecimal():
                notes.append(f"{submission.id} has no Moodle id, so is not in {path.name}.")
                continue
            # Moodle ignores the name, but splits at "_" and skips what starts with "." or "~".
            name = " ".join(re.findall(r"[^\W_]+", submission.name)) or "Participant"
            archive.write(page, f"{name}_{submission.id}_assignsubmission_file_/feedback.html")
    write_atomically(path, content.getvalue())
    return notes
