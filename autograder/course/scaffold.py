"""Start a course of one's own from a copy of another."""

import json
import os
import secrets
import shutil
from importlib import metadata
from pathlib import Path

from ..errors import InputError
from ..files import read_folder
from .folders import Course

WORKFLOW = Path(".github/workflows/verify.yml")
_TEMPLATES = Path(__file__).with_name("templates")


def copy_course(course: Course, target: Path, source: str) -> None:
    """Write the copy, with a new seed. Its CI installs the autograder from `source`."""
    files = _course_files(course)
    files[course.seed_file.relative_to(course.root)] = f"{secrets.token_hex(16)}\n".encode()
    files[Path("README.md")] = (_TEMPLATES / "README.md").read_bytes()
    files[Path(".gitignore")] = (_TEMPLATES / "gitignore").read_bytes()
    workflow = (_TEMPLATES / WORKFLOW.name).read_bytes()
    files[WORKFLOW] = workflow.replace(b"@SOURCE@", json.dumps(source).encode())

    tops = sorted({target / path.parts[0] for path in files})
    if taken := [top.name for top in tops if os.path.lexists(top)]:
        raise InputError(
            f"{target} already has {', '.join(taken)}, and nothing was changed. Name a new folder."
        )
    try:
        for path, content in files.items():
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            (target / path).write_bytes(content)
    except OSError as error:
        # Half a course would stand in the way of the next try.
        for top in filter(os.path.lexists, tops):
            shutil.rmtree(top) if top.is_dir() else top.unlink()
        raise InputError(f"{error.filename or target}: {error.strerror}") from error


def _course_files(course: Course) -> dict[Path, bytes]:
    """Their content alone, as an installed course may be read-only."""
    return {
        Path(folder, name): content
        for folder in ("assignments", "solutions")
        for name, content in read_folder(course.root / folder).items()
    }


def installed_from() -> str:
    """What to give pip to install this very version again, or "" if that was not recorded."""
    try:
        record = metadata.distribution("td-autograder").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return ""
    return pip_source(record) if record else ""


def pip_source(record: str) -> str:
    """From an installer's record of a direct URL (PEP 610)."""
    origin = json.loads(record)
    source: str = origin["url"]
    if vcs := origin.get("vcs_info"):
        source = f"{vcs['vcs']}+{source}@{vcs['commit_id']}"
    return source + (f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else "")
